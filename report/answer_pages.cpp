#include <algorithm>
#include <cmath>
#include <map>

#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/machine_charts.hpp"
#include "report/page.hpp"
#include "report/port_text.hpp"
#include "report/terminal.hpp"

namespace hetcast {
namespace {

Chart steps_chart(const Prediction& prediction) {
  std::vector<Mark> marks;
  for (const Phase& phase : prediction.phases) {
    auto mark = std::ranges::find(marks, phase.name, &Mark::name);
    if (mark == marks.end()) mark = marks.insert(mark, {.name = phase.name});
    mark->y += phase.time.si();
  }
  return marks.size() > 1 ? bars("Time by step, which may overlap", marks) : Chart{};
}

Chart calls_chart(const PortAdvice& advice) {
  const double last = 30 * std::max({30.0, advice.calls, advice.break_even_calls.value_or(1)});
  Trace curve{"speed-up"};
  for (int step = 0; step <= 40; ++step) {
    const double calls = std::round(std::pow(last, step / 40.0));
    if (!curve.marks.empty() && curve.marks.back().x == calls) continue;
    const auto [speedup, low, high] = advice.speedup_over(calls);
    curve.marks.push_back({calls, speedup, "", low, high});
  }
  return plot("Break-even in calls", {"calls for each upload and download"},
              {"speed-up over the CPU"},
              {curve,
               {"break-even", {{1, 1}, {last, 1}}, Trace::Style::guide},
               {"as asked", {{advice.calls, advice.speedup}}, Trace::Style::dots}});
}

Chart sizes_chart(const PortAdvice& advice) {
  Trace curve{"speed-up over " + counted(advice.calls, "call")};
  for (const SizedSpeedup& rung : advice.ladder) {
    if (!rung.sizes.empty()) curve.marks.push_back({rung.sizes.front().second, rung.speedup});
  }
  if (curve.marks.size() < 2) return {};
  const auto& sizes = advice.ladder.back().sizes;
  return plot(
      "Break-even in size",
      {sizes.front().first + (sizes.size() > 1 ? ", with the other sizes in proportion" : "")},
      {"speed-up over the CPU"},
      {curve,
       {"break-even",
        {{curve.marks.front().x, 1}, {curve.marks.back().x, 1}},
        Trace::Style::guide}});
}

}  // namespace

Page page_of(const Prediction& prediction) {
  const Machine& machine = *prediction.target.hardware;
  const Forecast& forecast = prediction.forecast;
  const NodeType& node = machine.nodes.front();
  std::vector<Mark> resources;
  for (const ResourceUse& use : prediction.breakdown)
    resources.push_back({.y = use.busy.si(), .name = std::string(name_of(use.resource))});
  return {
      fmt::format("{} on {}", prediction.workload, machine.name),
      fmt::format("{} takes {} (90% interval {} to {}) on {}, and is limited by {}.",
                  prediction.workload, to_text(forecast.time), to_text(forecast.low),
                  to_text(forecast.high), to_terminal(prediction.target),
                  name_of(forecast.bottleneck)),
      {bars("Time that each resource is busy", resources), steps_chart(prediction),
       roofline_chart(prediction),
       prediction.limiting_link.empty() ? Chart{} : wiring_chart(node, prediction.limiting_link)},
      to_terminal(prediction)};
}

Page page_of(const PortAdvice& advice) {
  constexpr std::array verbs{"pays", "is marginal", "does not pay"};
  const std::string calls = counted(advice.calls, "call");
  const auto all_calls = [&](const char* name, const Forecast& one) {
    return Mark{0, advice.calls * one.time.si(), name, advice.calls * one.low.si(),
                advice.calls * one.high.si()};
  };
  return {"Porting " + advice.gpu.workload,
          fmt::format("Porting {} to {} {}: over {} it runs {} as fast as on the CPU (90% interval "
                      "{} to {}).",
                      advice.gpu.workload, advice.gpu.target.gpu,
                      verbs.at(static_cast<std::size_t>(advice.verdict)), calls,
                      times(advice.speedup), times(advice.low), times(advice.high)),
          {calls_chart(advice), sizes_chart(advice),
           bars("Time for " + calls, {all_calls("CPU", advice.cpu.forecast),
                                      all_calls("GPU", advice.gpu.forecast),
                                      {0, advice.transfers.si(), "upload and download"}}),
           roofline_chart(advice.gpu)},
          to_terminal(advice)};
}

Page page_of(const Machine& machine) {
  const NodeType& node = machine.nodes.front();
  const Cpu& cpu = node.cpu;
  std::string answer =
      fmt::format("A node of {} has {}, with {} in f64 and {} from memory", machine.name,
                  counted(cpu.cores(), "core"), to_text(cpu.peak(Precision::f64, cpu.cores())),
                  to_text(cpu.memory.bandwidth[Mix::load].at(cpu.cores())));
  if (!node.gpus.empty()) {
    const Gpu& gpu = node.gpus.front();
    answer += fmt::format(", and {}; {} has {} and {}",
                          counted(static_cast<double>(node.gpus.size()), "GPU"), gpu.name,
                          to_text(gpu.vector_peak(Precision::f64).value()),
                          to_text(gpu.memory.bandwidth.value()));
  }
  return {machine.name,
          answer + ".",
          {roofline_chart(node), bandwidth_chart(node), wiring_chart(node, "")},
          to_terminal(machine)};
}

Page page_of(const Validation& validation) {
  Page page{
      "Validation on " + validation.target, "No case has a result.", {}, to_terminal(validation)};
  if (!validation.errors) return page;
  std::map<std::string, std::vector<Mark>> by_workload;
  std::vector<double> measured;
  for (const ValidationCase& one : validation.cases) {
    if (!one.failure.empty()) continue;
    by_workload[one.workload].push_back({measured.emplace_back(one.measured.si()),
                                         one.predicted.time.si(), one.label, one.predicted.low.si(),
                                         one.predicted.high.si()});
  }
  std::vector<Trace> traces;
  for (auto& [name, marks] : by_workload)
    traces.push_back({name, std::move(marks), Trace::Style::dots});
  const auto [least, most] = std::ranges::minmax(measured);
  traces.push_back({"exact", {{least, least}, {most, most}}, Trace::Style::guide});
  page.answer = fmt::format(
      "Over {} on {}, the median error is {:.1f}%, and {:.0f}% lie in their 90% interval{}.",
      counted(static_cast<double>(measured.size()), "case"), validation.target,
      100 * validation.errors->median, 100 * validation.errors->coverage,
      validation.failures > 0 ? fmt::format("; {} more failed", validation.failures) : "");
  page.charts.push_back(plot("Predicted against measured", {"measured", Dimension::seconds},
                             {"predicted", Dimension::seconds}, std::move(traces)));
  return page;
}

Page page_of(const NetworkReport& report) {
  Trace curve{fmt::format("{} routing", name_of(report.routing))};
  for (const auto [load, time] : report.latencies) curve.marks.push_back({load, time});
  Trace wall{"saturation", {}, Trace::Style::guide};
  if (!curve.marks.empty())
    wall.marks = {{report.saturation_throughput, 0},
                  {report.saturation_throughput, curve.marks.back().y}};
  return {report.topology.name,
          fmt::format("With {} traffic and {} routing, {} saturates at {:.3g}% of the injection "
                      "bandwidth.",
                      report.traffic, name_of(report.routing), report.topology.name,
                      100 * report.saturation_throughput),
          {plot("Latency against load", {"load, as a share of the injection bandwidth", {}, false},
                {"latency in packet times", {}, false}, {curve, wall})},
          to_terminal(report)};
}

}  // namespace hetcast
