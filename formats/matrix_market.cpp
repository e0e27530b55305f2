#include "formats/matrix_market.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <vector>

#include "model/error.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::uint64_t most_rows = 1'000'000'000;
/// Diagonals are counted in groups that fill a cache line.
constexpr std::uint64_t per_line = 8;

/// Takes the whole number at the start of `line`.
bool take_number(std::string_view& line, std::uint64_t& value) {
  while (!line.empty() && (line[0] == ' ' || line[0] == '\t')) line.remove_prefix(1);
  const auto [end, error] = std::from_chars(line.begin(), line.end(), value);
  line.remove_prefix(static_cast<std::size_t>(end - line.begin()));
  return error == std::errc{} &&
         (line.empty() || line[0] == ' ' || line[0] == '\t' || line[0] == '\r');
}

/// Counts by position. Where positions far outnumber what is counted, only those in use take
/// memory.
class Tally {
 public:
  Tally(std::uint64_t positions, std::uint64_t expected)
      : dense_(positions <= 16 * expected ? positions : 0) {}

  void add(std::uint64_t position) { ++(dense_.empty() ? sparse_[position] : dense_[position]); }

  /// Visits each position that has a count, in order.
  template <class Visit>
  void each(const Visit& visit) const {
    for (std::uint64_t position = 0; position < dense_.size(); ++position) {
      if (dense_[position] > 0) visit(position, static_cast<double>(dense_[position]));
    }
    for (const auto& [position, count] : sparse_) visit(position, static_cast<double>(count));
  }

 private:
  std::vector<std::uint64_t> dense_;
  std::map<std::uint64_t, std::uint64_t> sparse_;
};

class MatrixReader {
 public:
  explicit MatrixReader(const std::filesystem::path& file)
      : name_(file.string()), buffer_(1 << 20) {
    stream_.rdbuf()->pubsetbuf(buffer_.data(), std::ssize(buffer_));
    stream_.open(file, std::ios::binary);
    if (!stream_) refuse("cannot open \"{}\"; check the path", name_);
  }

  std::map<std::string, double> read() {
    read_header();
    const auto rows = static_cast<double>(rows_);
    const auto cols = static_cast<double>(cols_);
    std::map<std::string, double> facts{{"rows", rows}, {"cols", cols}, {"complex", complex_}};
    if (dense_) {
      facts.insert({{"nnz", rows * cols},
                    {"row_max", cols},
                    {"row_stddev", 0},
                    {"band", cols},
                    {"reach", 2 * cols}});
      return facts;
    }
    // No entry takes fewer than four bytes, whatever the header claims. A pipe has no size.
    std::error_code unknown;
    const std::uint64_t expected =
        std::min<std::uint64_t>(entries_, std::filesystem::file_size(name_, unknown) / 4);
    Tally lengths(rows_, expected);
    Tally diagonals(2 * cols_ / per_line + 1, expected);
    read_entries(lengths, diagonals);
    double nnz = 0;
    double squares = 0;
    double longest = 0;
    lengths.each([&](std::uint64_t /*row*/, double length) {
      nnz += length;
      squares += length * length;
      longest = std::max(longest, length);
    });
    facts.insert(
        {{"nnz", nnz},
         {"row_max", longest},
         {"row_stddev", std::sqrt(std::max(0.0, squares / rows - std::pow(nnz / rows, 2)))},
         {"reach", reach(diagonals, nnz)},
         {"band", std::min(cols, band(diagonals, nnz))}});
    return facts;
  }

 private:
  [[noreturn]] void reject(std::string_view problem) const {
    refuse("{}:{}: {}", name_, number_, problem);
  }

  bool next_line() {
    stream_.getline(text_.data(), std::ssize(text_));
    ++number_;
    if (stream_.fail() && !stream_.eof())
      reject("the line is too long; give a Matrix Market file as text, not packed");
    line_ = {text_.data(), static_cast<std::size_t>(stream_.gcount() - (stream_.eof() ? 0 : 1))};
    return !stream_.fail();
  }

  bool next_data() {
    while (next_line()) {
      if (const std::size_t first = line_.find_first_not_of(" \t\r");
          first != std::string_view::npos && line_[first] != '%')
        return true;
    }
    return false;
  }

  void read_header() {
    while (next_line() && trim(line_).empty()) {
    }
    if (trim(line_).contains('\r')) reject("its lines end in CR alone; save it with LF or CRLF");
    const std::string banner = lower_case(line_);
    dense_ = banner.contains("array");
    if (!banner.contains("%matrixmarket") || (!dense_ && !banner.contains("coordinate")))
      reject(
          "this is no Matrix Market file; unpack it, or start it with \"%%MatrixMarket matrix "
          "coordinate real general\"");
    complex_ = banner.contains("complex");
    mirrored_ = banner.contains("symmetric") || banner.contains("hermitian");
    if (!next_data() || !take_number(line_, rows_) || !take_number(line_, cols_) ||
        (!dense_ && !take_number(line_, entries_)))
      reject("the sizes are missing; give the rows, columns and entries");
    if (std::min(rows_, cols_) == 0 || std::max(rows_, cols_) > most_rows ||
        (!dense_ && entries_ == 0))
      reject("the matrix needs an entry, and from 1 to 1e9 rows and columns");
    if (mirrored_ && rows_ != cols_) reject("a symmetric matrix must be square; correct its sizes");
  }

  void read_entries(Tally& lengths, Tally& diagonals) {
    const auto add = [&](std::uint64_t row, std::uint64_t col) {
      lengths.add(row);
      // Where the matrix is not square, its diagonal is the line from corner to corner.
      const std::uint64_t diagonal = rows_ == cols_ ? row : row * cols_ / rows_;
      diagonals.add((cols_ + col - diagonal) / per_line);
    };
    std::uint64_t count = 0;
    for (; next_data(); ++count) {
      std::uint64_t row = 0;
      std::uint64_t col = 0;
      if (!take_number(line_, row) || !take_number(line_, col) || row - 1 >= rows_ ||
          col - 1 >= cols_)
        reject("the entry lies outside the matrix; give its row and column, counted from 1");
      add(row - 1, col - 1);
      if (mirrored_ && row != col) add(col - 1, row - 1);
    }
    if (count != entries_)
      reject(fmt::format("the file has {} entries and its header says {}; check that it is whole",
                         count, entries_));
  }

  /// The width about the diagonal that holds 99% of the entries.
  [[nodiscard]] double reach(const Tally& diagonals, double nnz) const {
    const std::uint64_t middle = cols_ / per_line;
    std::vector<std::pair<std::uint64_t, double>> by_distance;
    diagonals.each([&](std::uint64_t group, double count) {
      by_distance.emplace_back(std::max(group, middle) - std::min(group, middle), count);
    });
    std::ranges::sort(by_distance);
    std::size_t last = 0;
    for (double inside = by_distance[0].second; inside < 0.99 * nnz;)
      inside += by_distance[++last].second;
    return static_cast<double>((2 * by_distance[last].first + 1) * per_line);
  }

  /// Each diagonal streams through x, so a row's gathers scatter only over the diagonals in use.
  static double band(const Tally& diagonals, double nnz) {
    std::vector<double> counts;
    diagonals.each([&](std::uint64_t /*group*/, double count) { counts.push_back(count); });
    std::ranges::sort(counts, std::greater{});
    std::size_t used = 0;
    for (double held = 0; held < 0.9 * nnz; ++used) held += counts[used];
    return static_cast<double>(used * per_line);
  }

  std::string name_;
  std::vector<char> buffer_;
  std::ifstream stream_;
  std::vector<char> text_ = std::vector<char>(1 << 16);
  std::string_view line_;
  std::uint64_t number_ = 0;
  bool dense_ = false;
  bool complex_ = false;
  bool mirrored_ = false;
  std::uint64_t rows_ = 0;
  std::uint64_t cols_ = 0;
  std::uint64_t entries_ = 0;
};

}  // namespace

std::map<std::string, double> read_matrix_structure(const std::filesystem::path& file) {
  return MatrixReader(file).read();
}

}  // namespace hetcast
