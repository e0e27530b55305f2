#pragma once

#include <utility>
#include <vector>

namespace hetcast {

/// A normal variable lies within this many deviations 90% of the time.
inline constexpr double deviations_for_90_percent = 1.645;

/// The value that `share` of `values` lie below, interpolated between neighbours.
[[nodiscard]] double quantile(std::vector<double> values, double share);

[[nodiscard]] inline double median(std::vector<double> values) {
  return quantile(std::move(values), 0.5);
}

/// The expected largest of `count` standard normal variables.
/// Source:  Blom, Statistical Estimates and Transformed Beta-Variables, 1958.
[[nodiscard]] double expected_largest(double count);

/// A relative standard deviation from the quartiles, which a few outliers do not move.
[[nodiscard]] double robust_spread(const std::vector<double>& values);

}  // namespace hetcast
