#pragma once

#include "formats/cases_file.hpp"

namespace hetcast {

inline constexpr std::size_t most_columns = 1000;

/// Splits CSV as RFC 4180 has it, a line at a time so that each row knows where it starts. Cells
/// are trimmed, empty rows are dropped, and a quote inside a cell that started without one is text.
class RowParser {
 public:
  explicit RowParser(char separator) : separator_(separator) {}

  std::vector<CasesFile::Row> rows;

  /// `line` comes with its line end.
  void feed(std::string_view line, int number);
  /// Returns the line of a quote that is still open, or 0.
  int finish();

 private:
  void end_cell();
  void end_row();

  char separator_;
  CasesFile::Row current_;
  std::string cell_;
  bool quoted_ = false;
  bool blank_ = true;
};

}  // namespace hetcast
