#include "model/machine/parameter.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {

double Series::interpolate(double x, bool logarithmic) const {
  expects(!points.empty(), "a law read an unknown curve");
  const auto right = std::ranges::lower_bound(points, x, {}, &Point::x);
  if (right == points.begin()) return right->y;
  if (right == points.end()) return points.back().y;
  const Point& left = *(right - 1);
  const double share = logarithmic ? std::log(x / left.x) / std::log(right->x / left.x)
                                   : (x - left.x) / (right->x - left.x);
  return std::lerp(left.y, right->y, share);
}

}  // namespace hetcast
