#include "report/machine_charts.hpp"

#include <algorithm>

#include "model/device/roofline.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

struct NamedRoof {
  std::string name;
  Roof roof;
};

Chart draw_roofline(std::string title, const std::vector<NamedRoof>& roofs,
                    std::vector<Mark> kernels) {
  double least = 1.0 / 16;
  double most = 64;
  const auto ridge = [](const Roof& roof) { return roof.peak.si() / roof.bandwidth.si(); };
  for (const auto& [name, roof] : roofs) most = std::max(most, 4 * ridge(roof));
  for (const Mark& mark : kernels) {
    least = std::min(least, mark.x / 2);
    most = std::max(most, 2 * mark.x);
  }
  std::vector<Trace> traces;
  for (const auto& [name, roof] : roofs) {
    Trace& trace = traces.emplace_back(name, std::vector<Mark>{}, Trace::Style::guide);
    for (const double intensity : {least, std::max(least, ridge(roof)), most})
      trace.marks.push_back({intensity, std::min(roof.peak.si(), intensity * roof.bandwidth.si())});
  }
  traces.push_back({"kernel", std::move(kernels), Trace::Style::dots});
  return plot(std::move(title), {"flops per byte of memory traffic"},
              {"rate", Dimension::flop_rate}, std::move(traces));
}

void add_roofs(std::vector<NamedRoof>& roofs, const Gpu& gpu, Precision precision, double share) {
  for (const bool matrix : {false, true}) {
    if (matrix && !gpu.tensor[precision].known()) continue;
    const Roof roof = roof_of(gpu, precision, matrix);
    roofs.push_back({fmt::format("{} {}{}", gpu.name, name_of(precision), matrix ? " tensor" : ""),
                     {roof.peak * share, roof.bandwidth * share}});
  }
}

Trace trace_of(std::string name, const Series& series) {
  Trace trace{std::move(name)};
  for (const auto [x, y] : series.points) trace.marks.push_back({x, y});
  return trace;
}

/// Where no sweep was measured: each level's rate up to its size.
Trace steps_of(std::string name, const std::vector<std::pair<Bytes, ByteRate>>& levels) {
  Trace trace{std::move(name), {}, Trace::Style::guide};
  double from = levels.front().first.si() / 8;
  for (const auto& [size, rate] : levels) {
    trace.marks.push_back({from, rate.si()});
    from = std::max(from, size.si());
    trace.marks.push_back({from, rate.si()});
  }
  return trace;
}

}  // namespace

Chart roofline_chart(const NodeType& node) {
  std::vector<NamedRoof> roofs;
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    roofs.push_back({fmt::format("CPU {}", name_of(precision)),
                     roof_of(node.cpu, precision, node.cpu.cores(), 1)});
    if (!node.gpus.empty()) add_roofs(roofs, node.gpus.front(), precision, 1);
  }
  return draw_roofline("Roofline", roofs, {});
}

Chart roofline_chart(const Prediction& prediction) {
  const NodeType& node = prediction.target.hardware->nodes.front();
  const Placement& placement = prediction.target.placement;
  std::vector<Mark> kernels;
  Precision precision = Precision::f64;
  for (const Phase& phase : prediction.phases) {
    if (phase.flops <= Flops{} || phase.memory_traffic <= Bytes{} || phase.device != placement.on)
      continue;
    kernels.push_back({phase.flops.si() / phase.memory_traffic.si(),
                       (phase.flops / phase.time).si(), phase.name});
  }
  for (const ParameterValue& parameter : prediction.parameters) {
    if (parameter.kind == ParameterKind::precision)
      precision = static_cast<Precision>(parameter.value);
  }
  // A kernel that two devices share stands under neither roof.
  if (kernels.empty() || placement.hybrid) return {};
  std::vector<NamedRoof> roofs;
  if (placement.on == Device::gpu) {
    const std::vector<std::size_t>& numbers = prediction.target.gpu_numbers;
    add_roofs(roofs, node.gpus.at(numbers.empty() ? 0 : numbers.front()), precision,
              std::min(1.0, 1.0 * placement.gpus / placement.ranks));
  } else {
    roofs.push_back({fmt::format("{} {}", counted(placement.threads, "thread"), name_of(precision)),
                     roof_of(node.cpu, precision, placement.threads, placement.ranks)});
  }
  return draw_roofline("Roofline of one rank", roofs, std::move(kernels));
}

Chart bandwidth_chart(const NodeType& node) {
  const Cpu& cpu = node.cpu;
  std::vector<Trace> traces;
  if (cpu.access.load_bandwidth.points.size() > 1) {
    traces.push_back(trace_of("one thread", cpu.access.load_bandwidth));
  } else {
    std::vector<std::pair<Bytes, ByteRate>> levels;
    for (const Cache& cache : cpu.classes[0].caches)
      levels.emplace_back(cache.size.value(), cpu.cache_bandwidth(levels.size(), 1));
    levels.emplace_back(4 * gibibyte, cpu.memory.bandwidth[Mix::load].at(1));
    traces.push_back(steps_of("one thread, not measured", levels));
  }
  if (!node.gpus.empty()) {
    const Gpu& gpu = node.gpus.front();
    const auto rate = [&](const GpuCache& cache) {
      return cache.bytes_per_cycle.value() * gpu.sm_cycles();
    };
    std::vector<std::pair<Bytes, ByteRate>> levels{
        {std::min(gpu.l1.size.value() * gpu.sm.count, gpu.l2.size.value()), rate(gpu.l1)},
        {gpu.l2.size.value(), rate(gpu.l2)}};
    if (gpu.l3.size.known()) levels.emplace_back(gpu.l3.size.value(), rate(gpu.l3));
    levels.emplace_back(4 * gibibyte,
                        gpu.memory.usable_bandwidth() * gpu.memory.read_efficiency.value());
    traces.push_back(gpu.sweeps.bandwidth.points.size() > 1
                         ? trace_of(gpu.name, gpu.sweeps.bandwidth)
                         : steps_of(gpu.name + ", not measured", levels));
  }
  return plot("Bandwidth against working set", {"working set", Dimension::bytes},
              {"load bandwidth", Dimension::byte_rate}, std::move(traces));
}

}  // namespace hetcast
