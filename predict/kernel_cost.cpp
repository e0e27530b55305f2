#include "predict/kernel_cost.hpp"

#include <algorithm>
#include <type_traits>

#include "model/device/cpu_law.hpp"
#include "model/device/gpu_law.hpp"
#include "model/device/roofline.hpp"

namespace hetcast {
namespace {

/// Ranks that share a device wait for each other, but each does only its own work.
Estimate take_turns(Estimate estimate, double ranks) {
  estimate *= ranks;
  estimate.flops = estimate.flops / ranks;
  estimate.memory_traffic = estimate.memory_traffic / ranks;
  return estimate;
}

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
    return take_turns(std::move(estimate), 1.0 * placement.ranks / at_once);
  }
  // All ranks wait for the one with the slowest GPU.
  Estimate slowest;
  for (int i = 0; i < placement.gpus; ++i) {
    const Gpu& gpu = node.gpus[target.fabric.gpu_of(static_cast<std::size_t>(i)).number];
    const GpuContext context{gpu, setting.between_calls, i == 0 ? setting.notes : nullptr};
    Estimate estimate = flat ? roofline(compulsory_work(work), context,
                                        std::is_same_v<Work, Gemm> || std::is_same_v<Work, Conv2d>)
                             : on_gpu(work, context);
    if (i == 0 || estimate.time > slowest.time) slowest = std::move(estimate);
  }
  return take_turns(std::move(slowest), 1.0 * placement.ranks / placement.gpus);
}

}  // namespace

Estimate kernel_cost(const Kernel& kernel, const Target& target, const KernelSetting& setting) {
  return std::visit([&](const auto& work) { return cost_of(work, target, setting); }, kernel);
}

}  // namespace hetcast
