#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/units.hpp"

namespace hetcast {

/// `text` as a finite number with nothing after it.
[[nodiscard]] std::optional<double> plain_number(std::string_view text);

/// A quantity as people write it ("64MiB", "2.5 us", "200 Gb/s"), in base units. A bare number
/// serves for counts and bytes; times and rates need their unit.
[[nodiscard]] double parse_quantity(std::string_view text, Dimension dimension);

[[nodiscard]] int parse_count(std::string_view text, int least = 1, int most = 1'000'000'000);

[[nodiscard]] bool parse_flag(std::string_view text);

/// Text that `parse_quantity` reads back, to `digits` significant digits.
[[nodiscard]] std::string format_quantity(double si, Dimension dimension, int digits);

template <class Q>
[[nodiscard]] std::string to_text(Q quantity) {
  return format_quantity(in_base_units(quantity), dimension_of<Q>, 3);
}

}  // namespace hetcast
