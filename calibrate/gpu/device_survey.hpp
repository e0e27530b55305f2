#pragma once

#include "calibrate/gpu/system.hpp"
#include "calibrate/sampler.hpp"

namespace hetcast {

struct GpuEffort {
  SamplingRule device;
  /// How long the vector units are kept busy, to find the clock that lasts.
  Seconds sustained;
  /// Its time limit is for each GPU.
  SamplingRule links;
};

[[nodiscard]] GpuEffort gpu_effort(bool quick);

/// The built-in architecture of a compute capability, such as 90.
[[nodiscard]] std::string architecture_for(int capability);

/// Puts what `system` reports and measures of one GPU into `gpu`, and leaves the other figures.
/// Fails on a figure that the device's properties do not allow.
void survey_device(GpuSystem& system, std::size_t position, Gpu& gpu, const GpuEffort& effort,
                   const Sampler::Clock& clock, const Sampler::Progress& progress);

/// Makes `rate` the peak of the units that must have delivered it, if it beats their present one.
void raise_peak(Gpu& gpu, Precision precision, const Parameter<FlopRate>& rate);

}  // namespace hetcast
