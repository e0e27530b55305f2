#pragma once

#include "calibrate/helper_protocol.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

// Sizes follow the GPU's rates and caches, so that a run takes about as long on any GPU.

/// The built-in workloads that have a real kernel for the GPU.
[[nodiscard]] std::vector<std::string> gpu_reference_workloads();

/// The formats whose products the GPU has units for.
[[nodiscard]] std::vector<Precision> product_precisions(const Gpu& gpu);

/// A square product that takes about `time` at the peak, with sides a multiple of `unit`.
[[nodiscard]] RunCase square_product(const Gpu& gpu, Precision precision, Seconds time,
                                     double unit);

/// What calibrates cuBLAS, cuFFT and cuSPARSE.
[[nodiscard]] std::vector<RunCase> library_calibration_cases(const Gpu& gpu);

/// Sizes of `workload` from launch-bound to far beyond L2, none of which calibration uses.
[[nodiscard]] std::vector<RunCase> gpu_validation_cases(const std::string& workload,
                                                        const Gpu& gpu);

}  // namespace hetcast
