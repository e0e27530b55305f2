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

}  // namespace hetcast
