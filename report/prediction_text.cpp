#include <fmt/ranges.h>

#include <algorithm>

#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/port_text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {
namespace {

std::string describe_workload(const Prediction& prediction) {
  std::vector<std::string> parts{prediction.workload};
  for (const ParameterValue& parameter : prediction.parameters)
    parts.push_back(parameter.name + "=" + parameter.text);
  const Placement& placement = prediction.target.placement;
  if (placement.nodes > 1 || placement.ranks > 1) {
    parts.emplace_back(prediction.sizes == Sizes::global ? "(sizes are global: strong scaling)"
                                                         : "(sizes are per rank: weak scaling)");
  }
  return join(parts, " ");
}

void add_times(Table& table, const Prediction& prediction) {
  const Forecast& forecast = prediction.forecast;
  table.add(
      {"Time", fmt::format("{} (90% interval {} to {}){}", to_text(forecast.time),
                           to_text(forecast.low), to_text(forecast.high),
                           prediction.model == Model::three_level
                               ? ""
                               : fmt::format(", by the {} model", name_of(prediction.model)))});
  if (prediction.cold)
    table.add({"", fmt::format("{} with cold caches", to_text(*prediction.cold))});
  if (prediction.with_transfers > forecast.time) {
    table.add({"", fmt::format("{} with the first upload and last download",
                               to_text(prediction.with_transfers))});
  }
  if (prediction.gpu_share)
    table.add(
        {"Split", fmt::format("{:.1f}% of the work on the GPUs, and the rest on {} for each rank",
                              100 * *prediction.gpu_share,
                              counted(prediction.target.placement.threads, "thread"))});
  std::vector<std::string> rates;
  if (prediction.flops > Flops{}) rates.push_back(to_text(prediction.flops / forecast.time));
  if (prediction.memory_traffic > Bytes{})
    rates.push_back(to_text(prediction.memory_traffic / forecast.time) + " to and from memory");
  if (!rates.empty()) table.add({"Rate", join(rates, ", ")});
  if (prediction.communication > Seconds{}) {
    table.add({"Messages",
               fmt::format("{}, of which {:.0f}% is exposed", to_text(prediction.communication),
                           100 * (prediction.exposed_communication / prediction.communication))});
  }
}

void add_assumptions(Table& table, const std::vector<std::string>& keys,
                     std::vector<std::string> lines) {
  if (!keys.empty()) lines.push_back(join(keys, ", "));
  for (const std::string& line : lines) table.add({&line == lines.data() ? "Assumed" : "", line});
}

void add_limits(Table& table, const Prediction& prediction) {
  const std::vector<ResourceUse>& uses = prediction.breakdown;
  table.add(
      {"Bottleneck",
       fmt::format("{}{}", name_of(uses[0].resource),
                   uses.size() > 1 ? fmt::format(", then {}", name_of(uses[1].resource)) : "")});
  table.add(
      {"Helps most", uses[0].speedup_if_doubled < 1.005
                         ? fmt::format("no one resource alone: {} is level with the next",
                                       name_of(uses[0].resource))
                         : fmt::format("{} twice as fast gives {:.2f}x", name_of(uses[0].resource),
                                       uses[0].speedup_if_doubled)});
  if (!prediction.limiting_link.empty()) table.add({"Link", prediction.limiting_link});
  add_assumptions(table, prediction.assumed, prediction.assumptions);
}

}  // namespace

std::string to_terminal(const TargetSummary& target) {
  const Placement& placement = target.placement;
  std::string node = placement.on == Device::gpu
                         ? fmt::format("{} x {}", placement.gpus, target.gpu)
                         : fmt::format("{} on {}", counted(placement.threads, "thread"),
                                       target.cpu.empty() ? "the CPU" : target.cpu);
  if (!target.gpu_numbers.empty())
    node += fmt::format(" (GPUs {})", fmt::join(target.gpu_numbers, ", "));
  if (placement.ranks > std::max(1, placement.gpus))
    node = fmt::format("{} {} {}", counted(placement.ranks, "rank"),
                       placement.on == Device::gpu ? "on" : "of", node);
  if (placement.nodes > 1)
    node = fmt::format("{} nodes over {}, each {}", placement.nodes, target.network, node);
  return fmt::format("{}: {}", target.machine, node);
}

std::string to_terminal(const Prediction& prediction) {
  Table head("ll");
  head.add({"Target", to_terminal(prediction.target)});
  head.add({"Workload", describe_workload(prediction)});
  add_times(head, prediction);
  add_limits(head, prediction);

  Table resources("lrr");
  resources.add({"Resource", "Busy", "If twice as fast"});
  for (const ResourceUse& use : prediction.breakdown) {
    resources.add({std::string(name_of(use.resource)), to_text(use.busy),
                   fmt::format("{:.2f}x", use.speedup_if_doubled)});
  }
  Table phases("lrl");
  phases.add({"Step", "Time", "Limit"});
  for (const Phase& phase : prediction.phases) {
    phases.add({phase.name, to_text(phase.time), std::string(name_of(phase.bottleneck))});
    for (const std::string& note : phase.notes) phases.add({"  " + note});
  }
  return fmt::format("{}\n{}\n{}", head.text(), resources.text(), phases.text());
}

std::string to_terminal(const PortAdvice& advice) {
  Table head("ll");
  head.add({"Target", to_terminal(advice.gpu.target)});
  head.add({"Workload", describe_workload(advice.gpu)});
  add_verdict(head, advice);
  std::vector<std::string> keys = advice.cpu.assumed;
  std::ranges::copy_if(advice.gpu.assumed, std::back_inserter(keys), [&](const std::string& key) {
    return !std::ranges::contains(advice.cpu.assumed, key);
  });
  add_assumptions(head, keys, advice.gpu.assumptions);
  return fmt::format("{}\n{}", head.text(), describe_nests(advice));
}

}  // namespace hetcast
