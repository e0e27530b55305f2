#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hetcast {

/// "u[i - 1][j]" or "u[i - 1, j]", taken apart.
struct ElementText {
  std::string array;
  std::vector<std::string> subscripts;
};

/// A subscript as offset + sum of coefficient x index. Each part is a formula without indices.
struct AffineText {
  std::string offset = "0";
  std::vector<std::string> coefficients;
  /// It has a term that comes from data: "random", or the `lookups`.
  bool irregular = false;
  std::vector<std::string> lookups;
};

/// Splits at the commas outside all brackets.
[[nodiscard]] std::vector<std::string> split_list(std::string_view text);

[[nodiscard]] ElementText parse_element(std::string_view text);

/// Refuses a subscript that is not linear in `indices`.
[[nodiscard]] AffineText parse_subscript(std::string_view text,
                                         const std::vector<std::string>& indices);

}  // namespace hetcast
