#pragma once

#include <span>

#include "model/machine/machine.hpp"

namespace hetcast {

struct GpuCalibration {
  std::vector<Gpu> gpus;
  Transfers transfers;
};

/// Measures every GPU that this process can use, its libraries and its links. Figures that are not
/// measured come from the same device among the `earlier` ones, or else from its architecture.
[[nodiscard]] GpuCalibration calibrate_gpus(bool quick, std::span<const Gpu> earlier,
                                            std::vector<std::string>& warnings);

}  // namespace hetcast
