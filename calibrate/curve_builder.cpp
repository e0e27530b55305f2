#include "calibrate/curve_builder.hpp"

#include <algorithm>

namespace hetcast {

void CurveBuilder::add(double x, double y, const Provenance& provenance) {
  if (std::ranges::count(points_, x, &Point::x) > 0) return;
  points_.push_back({x, y});
  sources_.push_back(provenance);
}

Series CurveBuilder::finish() const {
  if (points_.empty()) return {};
  std::vector<Provenance> sources = sources_;
  std::ranges::sort(sources, {}, &Provenance::spread);
  Series curve{sources[sources.size() / 2], points_};
  std::ranges::sort(curve.points, {}, &Point::x);
  return curve;
}

}  // namespace hetcast
