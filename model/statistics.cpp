#include "model/statistics.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

#include "model/error.hpp"

namespace hetcast {

double quantile(std::vector<double> values, double share) {
  expects(!values.empty(), "a quantile needs values");
  std::ranges::sort(values);
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   position - std::floor(position));
}

double expected_largest(double count) {
  return std::numbers::sqrt2 * boost::math::erfc_inv(2 * 0.625 / (count + 0.25));
}

double robust_spread(const std::vector<double>& values) {
  constexpr double deviations_between_quartiles = 1.349;
  return (quantile(values, 0.75) - quantile(values, 0.25)) / deviations_between_quartiles /
         quantile(values, 0.5);
}

}  // namespace hetcast
