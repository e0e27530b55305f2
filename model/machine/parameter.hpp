#pragma once

#include <vector>

#include "model/error.hpp"
#include "model/named_enum.hpp"
#include "model/units.hpp"

namespace hetcast {

/// `noisy` is measured, on a host that never settled.
enum class Origin { unknown, measured, noisy, datasheet, fitted, assumed };
constexpr auto names_of(Origin /*tag*/) {
  return spellings("unknown", "measured", "noisy", "datasheet", "fitted", "assumed");
}

/// The spread of a figure that states none.
constexpr double usual_spread(Origin origin) {
  if (origin == Origin::assumed) return 0.25;
  return origin == Origin::noisy ? 0.15 : 0.03;
}

/// Where a figure came from, and how far to trust it.
struct Provenance {
  Origin origin = Origin::unknown;
  /// One relative standard deviation.
  double spread = 0;
  int samples = 0;

  [[nodiscard]] bool known() const { return origin != Origin::unknown; }
};

constexpr Provenance from(Origin origin) { return {origin, usual_spread(origin), 0}; }

/// A parameter without its dimension, for code that treats all of them alike.
struct Figure : Provenance {
  double si = 0;
};

template <class Q>
struct Parameter : Figure {
  Parameter() = default;
  Parameter(Q value, Provenance provenance) : Figure{provenance, in_base_units(value)} {}

  [[nodiscard]] Q value() const {
    expects(known(), "a law read an unknown parameter");
    return Q{si};
  }
};

struct Point {
  double x;
  double y;
};

/// A curve without its dimensions. Points ascend in x.
struct Series : Provenance {
  std::vector<Point> points;

  /// Straight lines between the points, in x or in log x; level beyond the ends.
  [[nodiscard]] double interpolate(double x, bool logarithmic) const;
};

/// A figure against the number of threads at work.
template <class Y>
struct ThreadCurve : Series {
  [[nodiscard]] Y at(double threads) const { return Y{interpolate(threads, false)}; }
};

/// A figure against something that spans decades, such as a working set.
template <class X, class Y>
struct Curve : Series {
  [[nodiscard]] Y at(X x) const { return Y{interpolate(in_base_units(x), true)}; }
};

}  // namespace hetcast
