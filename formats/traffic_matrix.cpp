#include <algorithm>

#include "formats/files.hpp"
#include "formats/topology_text.hpp"
#include "model/error.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {

std::vector<Stream> read_traffic_matrix(const std::string& file, std::size_t endpoints) {
  const std::string text = read_text(file, 64 * mebibyte);
  const std::size_t mark = text.find_first_of(";\t");
  const char separator = mark == std::string::npos ? ',' : text[mark];
  std::vector<std::pair<int, std::string_view>> rows;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line.find_first_not_of(",;\t\r \"") != std::string_view::npos)
      rows.emplace_back(number, trim(line));
  }
  const auto is_rate_row = [&](std::string_view line) {
    return split(line, separator).size() >= endpoints;
  };
  // Titles come first, and one more whole row than endpoints means labels.
  std::erase_if(rows, [&, titles = true](const auto& row) mutable {
    return titles = titles && !is_rate_row(row.second);
  });
  if (rows.size() == endpoints + 1) rows.erase(rows.begin());
  if (rows.size() != endpoints)
    refuse(
        "{}: the matrix has {} whole rows, and the topology {} endpoints; give a row and a column "
        "for each",
        file, rows.size(), endpoints);
  std::vector<Stream> streams;
  std::vector<double> totals(2 * endpoints);
  for (std::size_t from = 0; from < endpoints; ++from) {
    const std::vector<std::string_view> cells = split(rows[from].second, separator);
    if (cells.size() != endpoints && cells.size() != endpoints + 1)
      refuse("{}:{}: the row has {} cells; give one for each of the {} endpoints", file,
             rows[from].first, cells.size(), endpoints);
    for (std::size_t to = 0; to < endpoints; ++to) {
      std::string cell(trim(cells[cells.size() - endpoints + to]));
      std::erase(cell, '"');
      std::ranges::replace(cell, ',', '.');
      const double rate = cell.empty() ? 0 : plain_number(cell).value_or(-1);
      if (rate < 0)
        refuse("{}:{}: \"{}\" is no rate; give a number from 0 up", file, rows[from].first, cell);
      if (rate > 0) streams.push_back({from, to, rate});
      totals[from] += rate;
      totals[endpoints + to] += rate;
    }
  }
  if (streams.empty()) refuse("{}: the matrix has no traffic; give some cell a rate", file);
  const double busiest = std::ranges::max(totals);
  for (Stream& stream : streams) stream.rate /= busiest;
  return streams;
}

}  // namespace hetcast
