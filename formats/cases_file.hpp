#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv_rows.hpp"
#include "model/sweep.hpp"

namespace hetcast {

inline constexpr Bytes largest_cases_file = 128 * mebibyte;

inline constexpr auto result_columns =
    spellings("predicted_seconds", "low_seconds", "high_seconds", "bottleneck", "error");

/// A CSV file whose header has a `workload` column.
struct CasesFile {
  std::string name;
  char separator = ',';
  /// As written, and as matched: in lower case, with _ between words.
  std::vector<std::string> header;
  std::vector<std::string> columns;
  std::vector<CsvRow> rows;

  /// The positions of the columns that pass through to the output.
  [[nodiscard]] std::vector<std::size_t> kept_columns() const;
  [[nodiscard]] std::string number(const std::string& cell) const {
    return with_decimal_point(cell, separator);
  }
};

/// Finds the header, which has `key_column`, below any titles, and the separator from the header.
/// Skips empty rows.
[[nodiscard]] CasesFile parse_cases(std::string_view text, std::string name,
                                    std::string_view key_column = "workload");
[[nodiscard]] CasesFile read_cases(const std::filesystem::path& path);

/// The rows of `file` with the columns of their results, which replace any from an earlier run.
[[nodiscard]] std::string to_csv(const CasesFile& file, std::span<const CaseResult> results);

/// A row for each point, with the same columns of results.
[[nodiscard]] std::string to_csv(const Sweep& sweep);

}  // namespace hetcast
