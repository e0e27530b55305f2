#include "predict/kernel_cost.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "model/device/cpu_law.hpp"
#include "model/device/gpu_law.hpp"
#include "model/device/roofline.hpp"

namespace hetcast {
namespace {

Estimate cost_of(const MeasuredTime& measured, const Target& /*target*/,
                 const KernelSetting& /*setting*/) {
  static constexpr Provenance source = from(Origin::measured);
  Demand demand;
  demand.add(Resource::measured, measured.time, source);
  return demand.sum(0);
}

template <class Work>
Estimate cost_of(const Work& work, const Target& target, const KernelSetting& setting) {
  const Placement& placement = target.placement;
  const NodeType& node = target.node();
  const bool flat = setting.model != Model::three_level;
  if (setting.device == Device::cpu || placement.on == Device::cpu) {
    // More ranks than cores, which only a GPU run allows, take turns.
    const int at_once = std::min(placement.ranks, node.cpu.hardware_threads());
    const CpuContext context{node.cpu, placement.threads, at_once, setting.between_calls,
                             setting.notes};
    Estimate estimate = flat ? roofline(compulsory_work(work), context) : on_cpu(work, context);
    return stretched(std::move(estimate), 1.0 * placement.ranks / at_once);
  }
  // All ranks wait for the one with the slowest GPU.
  Estimate slowest;
  std::optional<std::size_t> previous;
  for (int i = 0; i < placement.gpus; ++i) {
    const Gpu& gpu = node.gpus[target.fabric.gpu_of(static_cast<std::size_t>(i)).number];
    if (std::exchange(previous, gpu.variant) == gpu.variant) continue;
    const GpuContext context{gpu, setting.between_calls, i == 0 ? setting.notes : nullptr};
    Estimate estimate = flat ? roofline(compulsory_work(work), context,
                                        std::is_same_v<Work, Gemm> || std::is_same_v<Work, Conv2d>)
                             : on_gpu(work, context);
    if (i == 0 || estimate.time > slowest.time) slowest = std::move(estimate);
  }
  // Ranks that share a device take turns.
  return stretched(std::move(slowest), 1.0 * placement.ranks / placement.gpus);
}

}  // namespace

Estimate split_cost(const Estimate& on_cpu, const Estimate& on_gpu,
                    std::optional<double> gpu_share) {
  const auto part = [](Estimate whole, double share, Resource fixed) {
    const Seconds start = share > 0 ? whole.busy[fixed] : Seconds{};
    whole *= share;
    whole.time += (1 - share) * start;
    whole.busy[fixed] = start;
    return whole;
  };
  const double share = gpu_share.value_or(on_cpu.time / (on_cpu.time + on_gpu.time));
  const Estimate cpu = part(on_cpu, 1 - share, Resource::fork);
  const Estimate gpu = part(on_gpu, share, Resource::launch);
  Estimate both = overlapped(cpu, gpu);
  // Each device has resources of its own.
  for (const Resource resource : all<Resource>())
    both.busy[resource] = std::max(cpu.busy[resource], gpu.busy[resource]);
  return both;
}

Estimate kernel_cost(const Kernel& kernel, const Target& target, const KernelSetting& setting) {
  return std::visit([&](const auto& work) { return cost_of(work, target, setting); }, kernel);
}

}  // namespace hetcast
