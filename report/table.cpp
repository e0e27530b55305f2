#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hetcast {

std::string Table::text(std::string_view indent) const {
  // One long cell overflows its column, and does not widen every row.
  constexpr std::size_t widest = 120;
  std::vector<std::size_t> widths(alignment_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool spills = i + 1 == row.size() && row.size() < widths.size();
      if (!spills && row[i].size() <= widest) widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string out;
  for (const auto& row : rows_) {
    out += indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      out += alignment_[i] == 'r' ? fmt::format("{:>{}}  ", row[i], widths[i])
                                  : fmt::format("{:<{}}  ", row[i], widths[i]);
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return (letter < ' ' && letter != '\n') || letter == 0x7F; },
      '?');
  return text;
}

}  // namespace hetcast
