#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hetcast {

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;
};

/// Splits CSV as RFC 4180 has it, a line at a time so that each row knows where it starts. Cells
/// are trimmed, empty rows are dropped, and a quote inside a cell that started without one is text.
class RowParser {
 public:
  /// A row keeps one cell more than `most_cells`, which shows that it is too long.
  RowParser(char separator, std::size_t most_cells)
      : separator_(separator), most_cells_(most_cells) {}

  std::vector<CsvRow> rows;

  /// `line` comes with its line end.
  void feed(std::string_view line, int number);
  /// Returns the line of a quote that is still open, or 0.
  int finish();

 private:
  void end_cell();
  void end_row();

  char separator_;
  std::size_t most_cells_;
  CsvRow current_;
  std::string cell_;
  bool quoted_ = false;
  bool blank_ = true;
};

/// Takes the first line off `text`, with its line end.
std::string_view take_line(std::string_view& text);

/// `cell` without thousands separators, and with a decimal point. Refuses a mark that could be
/// either.
[[nodiscard]] std::string with_decimal_point(const std::string& cell, char separator);

}  // namespace hetcast
