#pragma once

#include "calibrate/cpu/topology.hpp"
#include "calibrate/sampler.hpp"
#include "model/machine/machine.hpp"

namespace hetcast {

struct CpuCalibration {
  Cpu cpu;
  CalibrationRecord record;
};

/// Everything but the BLAS.
[[nodiscard]] CpuCalibration calibrate_cpu(const Host& host, const SamplingRule& rule,
                                           const Sampler::Progress& progress);

}  // namespace hetcast
