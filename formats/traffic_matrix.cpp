#include <algorithm>
#include <ranges>

#include "formats/csv_rows.hpp"
#include "formats/files.hpp"
#include "formats/topology_text.hpp"
#include "model/error.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

using Cells = std::vector<std::string>;

bool is_label(const std::string& cell) {
  return cell.find_first_not_of("0123456789.,+-eE") != std::string::npos;
}

/// 0, 1, 2, ... or 1, 2, 3, ...
bool counts_up(std::span<const std::string> cells) {
  const double first = plain_number(cells[0]) == 1 ? 1 : 0;
  return std::ranges::equal(cells, std::views::iota(0UZ, cells.size()),
                            [&](const std::string& cell, std::size_t position) {
                              return plain_number(cell) == first + static_cast<double>(position);
                            });
}

/// Splits one row at a time, since a matrix has millions of cells.
class TrafficReader {
 public:
  TrafficReader(const std::string& file, std::size_t endpoints)
      : file_(file), endpoints_(endpoints), text_(read_text(file, 64 * mebibyte)) {
    int number = 0;
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = take_line(rest);
      ++number;
      if (line.find_first_not_of(",;\t\r\n \"") != std::string_view::npos &&
          !line.starts_with("```"))
        lines_.emplace_back(number, line);
      if (lines_.size() > endpoints + most_title_lines) refuse_shape();
    }
    if (lines_.size() < endpoints) refuse_shape();
    const std::string_view last = lines_.back().second;
    if (const std::size_t mark = last.find_first_of(";\t"); mark != std::string_view::npos)
      separator_ = last[mark];
  }

  std::vector<Stream> read() {
    const std::size_t first_row = lines_.size() - endpoints_;
    Cells heads;
    for (std::size_t row = first_row; row < lines_.size(); ++row)
      heads.push_back(cells_of(row, 1)[0]);
    const bool has_header = check_titles(first_row, heads);
    const Cells top = cells_of(first_row, endpoints_ + 1);
    const bool labelled =
        std::ranges::all_of(heads, is_label) ||
        (top.size() > endpoints_ && counts_up(heads) && (has_header || !top[endpoints_].empty()));
    std::vector<Stream> streams;
    for (std::size_t from = 0; from < endpoints_; ++from) {
      located(fmt::format("{}:{}", file_, lines_[first_row + from].first), [&] {
        add_row(streams, from,
                std::span<const std::string>(cells_of(first_row + from, endpoints_ + 8))
                    .subspan(labelled ? 1 : 0));
      });
    }
    return streams;
  }

 private:
  static constexpr std::size_t most_title_lines = 100;

  [[noreturn]] void refuse_shape() const {
    refuse("{}: the matrix must have a row for each of the {} endpoints, and no totals; correct it",
           file_, endpoints_);
  }

  [[nodiscard]] Cells cells_of(std::size_t row, std::size_t most) const {
    RowParser parser(separator_, most);
    parser.feed(lines_[row].second, lines_[row].first);
    if (parser.finish() != 0)
      refuse("{}:{}: a quote is never closed; close it", file_, lines_[row].first);
    return parser.rows.empty() ? Cells(1) : std::move(parser.rows[0].cells);
  }

  /// What stands above the rows must be titles, or the labels of the columns. Returns whether those
  /// are there.
  [[nodiscard]] bool check_titles(std::size_t count, const Cells& heads) const {
    bool has_header = false;
    for (std::size_t row = 0; row < count; ++row) {
      Cells cells = cells_of(row, endpoints_ + 8);
      std::erase(cells, "");
      if (cells.size() < endpoints_) continue;
      const auto labels = std::span<const std::string>(cells).last(endpoints_);
      has_header = true;
      if (counts_up(labels)) continue;
      if (!std::ranges::all_of(labels, is_label)) refuse_shape();
      if (!std::ranges::equal(labels, heads) && std::ranges::is_permutation(labels, heads))
        refuse("{}:{}: the columns are in another order than the rows; sort them alike", file_,
               lines_[row].first);
    }
    return has_header;
  }

  void add_row(std::vector<Stream>& streams, std::size_t from,
               std::span<const std::string> cells) const {
    if (cells.size() < endpoints_ ||
        !std::ranges::all_of(cells.subspan(endpoints_), &std::string::empty))
      refuse(
          "the row has {} rates; give one for each of the {} endpoints, with no thousands "
          "separator",
          cells.size(), endpoints_);
    for (std::size_t to = 0; to < endpoints_; ++to) {
      const std::string& cell = cells[to];
      const double rate =
          cell.empty() ? 0 : plain_number(with_decimal_point(cell, separator_)).value_or(-1);
      if (rate < 0 || rate > 1e300) refuse("\"{}\" is no rate; give a number from 0 up", cell);
      if (rate > 0) streams.push_back({from, to, rate});
    }
  }

  const std::string& file_;
  std::size_t endpoints_;
  std::string text_;
  /// Those that are not empty, with their numbers.
  std::vector<std::pair<int, std::string_view>> lines_;
  char separator_ = ',';
};

}  // namespace

std::vector<Stream> read_traffic_matrix(const std::string& file, std::size_t endpoints) {
  std::vector<Stream> streams = TrafficReader(file, endpoints).read();
  if (streams.empty()) refuse("{}: the matrix has no traffic; give some cell a rate", file);
  std::vector<double> totals(2 * endpoints);
  for (const auto [from, to, rate] : streams) {
    totals[from] += rate;
    totals[endpoints + to] += rate;
  }
  const double busiest = std::ranges::max(totals);
  for (Stream& stream : streams) stream.rate /= busiest;
  return streams;
}

}  // namespace hetcast
