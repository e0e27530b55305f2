#pragma once

#include <vector>

namespace hetcast {

/// The value that `share` of `values` lie below, interpolated between neighbours.
[[nodiscard]] double quantile(std::vector<double> values, double share);

/// A relative standard deviation from the quartiles, which a few outliers do not move.
[[nodiscard]] double robust_spread(const std::vector<double>& values);

}  // namespace hetcast
