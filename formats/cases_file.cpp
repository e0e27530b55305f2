#include "formats/cases_file.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>

#include "formats/files.hpp"
#include "model/error.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr int most_title_lines = 100;
constexpr std::size_t most_columns = 1000;
constexpr std::size_t longest_header = 1'000'000;

std::string column_name(std::string_view heading) {
  std::string name = lower_case(heading);
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return name;
}

/// A title may be the word "workload" alone, so the line with most columns wins, and of those the
/// first.
int find_header(std::string_view text, CasesFile& file, std::string_view key_column) {
  int found = 0;
  for (int number = 1; number <= most_title_lines && !text.empty() && file.header.size() < 2;
       ++number) {
    const std::string_view line = take_line(text).substr(0, longest_header);
    for (const char separator : {',', ';', '\t', '|'}) {
      RowParser parser(separator, most_columns);
      parser.feed(line, number);
      if (parser.finish() != 0 || parser.rows.empty()) continue;
      std::vector<std::string>& cells = parser.rows[0].cells;
      if (cells.size() > file.header.size() &&
          std::ranges::contains(cells, key_column, column_name)) {
        file.header = std::move(cells);
        file.separator = separator;
        found = number;
      }
    }
  }
  if (found == 0)
    refuse(
        "{0}: no header has a \"{1}\" column; start the table with one, such as "
        "\"{1},n,precision\"",
        file.name, key_column);
  if (file.header.size() > most_columns)
    refuse("{}:{}: there are more than {} columns; remove some", file.name, found, most_columns);
  return found;
}

/// Quotes `cell` where needed, and marks it as text if a spreadsheet would run it.
void append_cell(std::string& out, std::string_view cell) {
  const bool formula = cell.find_first_of("=+-@") == 0 && !plain_number(cell);
  if (!formula && std::ranges::none_of(cell, [](char letter) {
        return letter == ',' || letter == '"' || letter == '\n' || letter == '\r';
      })) {
    out += cell;
    return;
  }
  out += formula ? "\"'" : "\"";
  for (const char letter : cell) out.append(letter == '"' ? 2 : 1, letter);
  out += '"';
}

}  // namespace

std::vector<std::size_t> CasesFile::kept_columns() const {
  const bool earlier_results = std::ranges::contains(columns, result_columns.front());
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!earlier_results || !std::ranges::contains(result_columns, columns[i])) kept.push_back(i);
  }
  return kept;
}

CasesFile parse_cases(std::string_view text, std::string name, std::string_view key_column) {
  CasesFile file{.name = std::move(name)};
  const int header_line = find_header(text, file, key_column);
  for (const std::string& heading : file.header) {
    const std::string column = column_name(heading);
    if (!column.empty() && std::ranges::contains(file.columns, column))
      refuse("{}:{}: the column \"{}\" appears twice; keep one", file.name, header_line, heading);
    file.columns.push_back(column);
  }
  const bool ends_in_line = !text.ends_with('\n') && !text.ends_with('\r');
  RowParser parser(file.separator, most_columns);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (number > header_line && !line.starts_with('#')) parser.feed(line, number);
  }
  if (const int line = parser.finish(); line != 0)
    refuse("{}:{}: a quote is never closed; close it, and check that the file was not cut short",
           file.name, line);
  file.rows = std::move(parser.rows);
  if (ends_in_line && !file.rows.empty() && file.rows.back().cells.size() < file.header.size()) {
    refuse(
        "{}:{}: the file ends inside a row, so it may be cut short; complete the row, or end its "
        "line",
        file.name, file.rows.back().line);
  }
  // Files that were joined end to end repeat their header.
  std::erase_if(file.rows, [&](const CsvRow& row) { return row.cells == file.header; });
  return file;
}

CasesFile read_cases(const std::filesystem::path& path) {
  return parse_cases(read_text(path, largest_cases_file), path.string());
}

std::string to_csv(const Sweep& sweep) {
  CasesFile file{.header = sweep.names};
  file.header.insert(file.header.end(), {"efficiency", "node_hours"});
  file.columns = file.header;
  std::vector<CaseResult> results;
  for (const SweepPoint& point : sweep.points) {
    std::vector<std::string>& cells = file.rows.emplace_back(0, point.values).cells;
    cells.push_back(point.efficiency ? fmt::format("{:.4g}", *point.efficiency) : "");
    cells.push_back(point.failure.empty() ? fmt::format("{:.6g}", point.node_hours()) : "");
    results.push_back({point.forecast, point.failure});
  }
  return to_csv(file, results);
}

std::string to_csv(const CasesFile& file, std::span<const CaseResult> results) {
  const std::vector<std::size_t> kept = file.kept_columns();
  std::string out;
  const auto append_kept = [&](const std::vector<std::string>& cells) {
    for (const std::size_t column : kept) {
      if (column < cells.size()) append_cell(out, cells[column]);
      out += ',';
    }
  };
  append_kept(file.header);
  for (const std::string_view column : result_columns)
    out += fmt::format("{}{}", column, column == result_columns.back() ? '\n' : ',');
  for (std::size_t i = 0; i < results.size(); ++i) {
    append_kept(file.rows[i].cells);
    const Forecast& forecast = results[i].forecast;
    if (results[i].failure.empty()) {
      fmt::format_to(std::back_inserter(out), "{:.6g},{:.6g},{:.6g},{},", forecast.time.si(),
                     forecast.low.si(), forecast.high.si(), name_of(forecast.bottleneck));
    } else {
      out += ",,,,";
      append_cell(out, results[i].failure);
    }
    out += '\n';
  }
  return out;
}

}  // namespace hetcast
