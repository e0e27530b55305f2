#pragma once

#include "predict/evaluation.hpp"

namespace hetcast {

enum class Kernels { all, host_only, portable };

/// Which arrays such `kernels` among `steps` use.
[[nodiscard]] std::vector<bool> arrays_used(std::span<const Step> steps, std::size_t arrays,
                                            Kernels kernels);

/// Refuses a problem whose arrays, of `sizes` per rank, do not fit, and says how many nodes would
/// do.
void check_capacity(const Problem& problem, std::span<const double> values, double gpu_share);

/// The largest share of the arrays that the GPUs hold.
[[nodiscard]] double share_that_fits(const Problem& problem, std::span<const double> values);

}  // namespace hetcast
