#pragma once

// Charts as SVG that stands alone. Hovering over a mark gives its values.

#include <string>
#include <vector>

#include "model/units.hpp"

namespace hetcast {

struct Chart {
  std::string title;
  std::string svg;
  /// It needs a page's whole width.
  bool wide = false;
};

struct ChartAxis {
  std::string name;
  Dimension dimension = Dimension::number;
  bool logarithmic = true;
};

struct Mark {
  double x = 0;
  double y = 0;
  std::string name;
  /// An interval around `y`, if `high` is above `low`.
  double low = 0;
  double high = 0;
};

struct Trace {
  /// A guide is a dashed line that is not itself a result.
  enum class Style { line, dots, guide };

  std::string name;
  std::vector<Mark> marks;
  Style style = Style::line;
};

/// Marks that a logarithmic axis cannot show are left out. With none left, the `svg` is empty.
[[nodiscard]] Chart plot(std::string title, const ChartAxis& x, const ChartAxis& y,
                         std::vector<Trace> traces);

/// One bar for the `y` of each of the longest marks, which are times.
[[nodiscard]] Chart bars(std::string title, std::vector<Mark> marks);

}  // namespace hetcast
