#include "model/sweep.hpp"

#include <cmath>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

/// The first dimension whose units read `text`.
std::pair<double, Dimension> any_quantity(std::string_view text) {
  for (const Dimension dimension : swept_dimensions) {
    try {
      return {parse_quantity(text, dimension), dimension};
    } catch (const InputError&) {
      continue;
    }
  }
  refuse("\"{}\" is no quantity; write a range such as 1e3:1e9:x10 or 1:8, or a list such as 1,2,4",
         text);
}

}  // namespace

std::string Sweep::label(std::size_t point) const {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < names.size(); ++i)
    parts.push_back(names[i] + "=" + points[point].values[i]);
  return join(parts, " ");
}

std::vector<std::string> expand_range(std::string_view text, std::size_t most) {
  std::vector<std::string> values;
  const std::vector<std::string_view> parts = split(text, ':');
  if (parts.size() < 2 || parts.size() > 3 || text.find_first_of("0123456789.") != 0) {
    // A comma before name=, as in a topology, is part of a value.
    for (const std::string_view part : split(text, ',')) {
      if (!values.empty() && part.contains('=') && !part.contains(':')) {
        (values.back() += ',') += part;
      } else if (!trim(part).empty()) {
        values.emplace_back(trim(part));
      }
    }
    if (values.empty()) refuse("there are no values; write a list such as 1,2,4");
    return values;
  }
  const auto [last, dimension] = any_quantity(parts[1]);
  const double first = parse_quantity(parts[0], dimension);
  const std::string_view step_text = parts.size() == 3 ? trim(parts[2]) : "1";
  const bool multiplies = step_text.starts_with('x') || step_text.starts_with('*');
  const double step =
      parse_quantity(step_text.substr(multiplies || step_text.starts_with('+') ? 1 : 0),
                     multiplies ? Dimension::number : dimension);
  const double steps = multiplies ? std::log(last / first) / std::log(step) : (last - first) / step;
  if (!(steps >= 0) || !std::isfinite(steps))
    refuse("the steps never lead from {} to {}; check the order, and the step", parts[0], parts[1]);
  if (steps >= static_cast<double>(most))
    refuse("the sweep has more than {} points; take longer steps", most_sweep_points);
  for (int i = 0; i <= steps + 1e-9; ++i) {
    double value = multiplies ? first * std::pow(step, i) : first + i * step;
    // Whole ends mean a count or a size.
    const bool whole = multiplies && first == std::floor(first) && last == std::floor(last) &&
                       first >= 1 &&
                       (dimension == Dimension::number || dimension == Dimension::bytes);
    if (whole) value = std::round(value);
    std::string word = format_quantity(value, dimension, 12);
    if (values.empty() || word != values.back()) values.push_back(std::move(word));
  }
  return values;
}

}  // namespace hetcast
