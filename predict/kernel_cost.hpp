#pragma once

#include "model/device/context.hpp"
#include "predict/target.hpp"

namespace hetcast {

struct KernelSetting {
  Device device;
  Model model;
  Bytes between_calls;
  Notes* notes;
};

/// One call of `kernel` on every rank, by the law for its kind, device and model.
[[nodiscard]] Estimate kernel_cost(const Kernel& kernel, const Target& target,
                                   const KernelSetting& setting);

/// Each device does its share of a kernel at once; without a `gpu_share`, that at which both end
/// together. A launch and a fork do not shrink with the work.
[[nodiscard]] Estimate split_cost(const Estimate& on_cpu, const Estimate& on_gpu,
                                  std::optional<double> gpu_share);

}  // namespace hetcast
