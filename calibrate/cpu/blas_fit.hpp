#pragma once

#include <span>
#include <vector>

#include "calibrate/helper_protocol.hpp"
#include "model/machine/cpu.hpp"

namespace hetcast {

/// The products that calibrate a BLAS. Validation uses none of these shapes.
[[nodiscard]] std::vector<RunCase> blas_calibration_cases(const Cpu& cpu);

/// Fits time = call + flops / rate + inputs / packing + output / output rate, for each precision
/// and thread count, by least relative squares with no term below zero.
[[nodiscard]] Blas fit_blas(std::span<const RunCase> cases, std::span<const RunResult> results);

}  // namespace hetcast
