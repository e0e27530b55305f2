#include "formats/csv_rows.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "model/text.hpp"

namespace hetcast {

void RowParser::feed(std::string_view line, int number) {
  if (!quoted_) current_.line = number;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (quoted_) {
      const bool doubled = line.substr(i).starts_with("\"\"");
      quoted_ = letter != '"' || doubled;
      if (quoted_) cell_ += letter;
      if (doubled) ++i;
    } else if (letter == separator_) {
      end_cell();
    } else if (letter == '\n' || letter == '\r') {
      end_row();
    } else {
      quoted_ = letter == '"' && blank_;
      if (!quoted_) cell_ += letter;
      blank_ = blank_ && (letter == ' ' || letter == '\t');
    }
  }
}

int RowParser::finish() {
  if (quoted_) return current_.line;
  end_row();
  return 0;
}

void RowParser::end_cell() {
  if (current_.cells.size() <= most_cells_) current_.cells.emplace_back(trim(cell_));
  cell_.clear();
  blank_ = true;
}

void RowParser::end_row() {
  end_cell();
  if (!std::ranges::all_of(current_.cells, &std::string::empty)) rows.push_back(current_);
  current_.cells.clear();
}

std::string_view take_line(std::string_view& text) {
  const auto* end =
      std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const auto length = static_cast<std::size_t>(end - text.begin());
  const std::string_view line =
      text.substr(0, length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

std::string with_decimal_point(const std::string& cell, char separator) {
  const std::size_t first = cell.find_first_of(",.");
  const std::size_t last = cell.find_last_of(",.");
  // Only files that semicolons separate come from where a point may group digits.
  if (first == std::string::npos || cell.contains('(') || (separator != ';' && !cell.contains(',')))
    return cell;
  const auto are_digits = [](std::string_view part, std::size_t least) {
    return part.size() >= least && part.size() <= 3 &&
           part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  const bool has_fraction = cell[first] != cell[last];
  const std::vector<std::string_view> groups =
      split(std::string_view(cell).substr(0, has_fraction ? last : cell.size()), cell[first]);
  const bool grouped =
      are_digits(groups[0], 1) && cell[0] != '0' &&
      std::ranges::all_of(std::span(groups).subspan(1),
                          [&](std::string_view group) { return are_digits(group, 3); });
  if (grouped == (first == last)) {
    refuse(
        "\"{}\" may have a thousands separator or a decimal mark; write it with no thousands "
        "separator, or with an exponent",
        cell);
  }
  std::string number = cell;
  if (grouped) std::erase(number, cell[first]);
  std::ranges::replace(number, ',', '.');
  return number;
}

}  // namespace hetcast
