#include "formats/csv_rows.hpp"

#include <algorithm>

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
  if (current_.cells.size() <= most_columns) current_.cells.emplace_back(trim(cell_));
  cell_.clear();
  blank_ = true;
}

void RowParser::end_row() {
  end_cell();
  if (!std::ranges::all_of(current_.cells, &std::string::empty)) rows.push_back(current_);
  current_.cells.clear();
}

}  // namespace hetcast
