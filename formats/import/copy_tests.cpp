// The matrices of p2pBandwidthLatencyTest and nvbandwidth.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "formats/import/readers.hpp"
#include "model/node/links.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

using Matrix = std::vector<std::vector<double>>;

/// Both tools copy buffers of about this size.
constexpr Bytes copied = 128 * mebibyte;

/// The rows below a title and a line of column numbers: one, or as many as columns. N/A is 0.
Matrix read_cells(PastedLines lines, bool square, bool decimals, const Findings& findings) {
  const auto header = std::ranges::find_if(lines.subspan(1), [](const PastedLine& line) {
    return line.words[0] == "0" || (line.words.size() > 1 && line.words[1] == "0");
  });
  if (header == lines.end()) refuse_cut(findings, lines[0].number, "the matrix is missing");
  const std::size_t columns = header->words.size() - (header->words[0] == "0" ? 0 : 1);
  if (columns > 256) refuse("{}:{}: a node has at most 256 GPUs", findings.file, header->number);
  Matrix matrix;
  for (auto row = header; matrix.size() < (square ? columns : 1);) {
    row = std::find_if(row + 1, lines.end(), [](const PastedLine& line) {
      return plain_number(line.words[0]).has_value();
    });
    if (row == lines.end() || row->words.size() != columns + 1 ||
        row->words[0] != std::to_string(matrix.size()))
      refuse_cut(findings, header->number, "the matrix lacks a row or a cell");
    std::vector<double>& cells = matrix.emplace_back();
    for (const std::string& word : std::span(row->words).subspan(1)) {
      const auto value = decimals ? two_decimals(word) : plain_number(word);
      if (word != "N/A" && !(value >= 0))
        refuse_cut(findings, row->number, fmt::format("\"{}\" is not a whole figure", word));
      cells.push_back(value.value_or(0));
    }
  }
  return matrix;
}

void count_gpus(Findings& findings, const Matrix& matrix, int line) {
  if (findings.gpus > 0 && findings.gpus != matrix[0].size())
    refuse_cut(findings, line,
               fmt::format("this matrix has {} GPUs and an earlier one {}", matrix[0].size(),
                           findings.gpus));
  findings.gpus = matrix[0].size();
}

void add_timed_copy(Findings& findings, Transfer pair, double gigabytes, double microseconds,
                    double duplex) {
  if (gigabytes <= 0) return;
  pair.time = {{from(Origin::measured),
                {{copied.si(), copied.si() / gigabytes / 1e9 + microseconds * 1e-6}}}};
  if (microseconds > 0) pair.time.points.insert(pair.time.points.begin(), {4, microseconds * 1e-6});
  if (duplex > 0) pair.duplex = {duplex * gigabyte_per_second, from(Origin::measured)};
  findings.transfers.pairs.push_back(std::move(pair));
}

/// From "Device: 0, NAME, pciBusID..." or "Device 0: NAME (address)".
void note_product(PastedLines lines, Findings& findings) {
  for (const PastedLine& line : lines) {
    if (!line.text.starts_with("Device: 0,") && !line.text.starts_with("Device 0:")) continue;
    const std::string name = line.text.substr(line.text[6] == ':' ? 10 : 9);
    findings.gpu_product = trim(name.substr(0, name.find_first_of(",(")));
  }
}

}  // namespace

bool read_p2p_test(PastedLines lines, Findings& findings) {
  if (std::ranges::none_of(lines, [](const PastedLine& line) {
        return line.has("P2P=") || line.has("P2P (Peer-to-Peer)");
      }))
    return false;
  const auto matrix = [&](std::string_view title, bool decimals) {
    const auto at =
        std::ranges::find_if(lines, [&](const PastedLine& line) { return line.has(title); });
    if (at == lines.end())
      refuse_cut(findings, lines.back().number, fmt::format("the matrix \"{}\" is missing", title));
    Matrix cells = read_cells({at, lines.end()}, true, decimals, findings);
    count_gpus(findings, cells, at->number);
    return cells;
  };
  const Matrix access = matrix("P2P Connectivity", false);
  const Matrix one_way = matrix("Unidirectional P2P=Enabled", true);
  const Matrix both_ways = matrix("Bidirectional P2P=Enabled", true);
  const Matrix latency = matrix("P2P=Enabled Latency", true);
  for (std::size_t a = 0; a < findings.gpus; ++a) {
    for (std::size_t b = 0; b < findings.gpus; ++b) {
      if (a != b)
        add_timed_copy(findings,
                       {.from = gpu_name(a),
                        .to = gpu_name(b),
                        .detour = access[a][b] == 0 ? "the GPUs have no peer access" : ""},
                       one_way[a][b], latency[a][b], both_ways[a][b]);
    }
  }
  note_product(lines, findings);
  return true;
}

bool read_nvbandwidth(PastedLines lines, Findings& findings) {
  std::map<std::string, Matrix> tests;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->has("memcpy CE ") || !line->has("(row)")) continue;
    Matrix matrix = read_cells({line, lines.end()}, line->has("GPU(row)"), true, findings);
    count_gpus(findings, matrix, line->number);
    // The test is named before its matrix, and again with its sum.
    const auto sum = std::find_if(line, lines.end(), [](const PastedLine& later) {
      return later.words[0] == "SUM" && later.words.size() > 2;
    });
    if (sum == lines.end() && !lines.back().has("..."))
      refuse_cut(findings, line->number, "the matrix has no SUM line");
    if (sum != lines.end()) tests.try_emplace(sum->words[1], std::move(matrix));
  }
  if (tests.empty()) return false;
  const auto cell = [&](const char* test, std::size_t row, std::size_t column) {
    return tests.contains(test) && row < tests[test].size() ? tests[test][row][column] : 0;
  };
  for (std::size_t a = 0; a < findings.gpus; ++a) {
    const double up = cell("host_to_device_bidirectional_memcpy_ce", 0, a);
    const double down = cell("device_to_host_bidirectional_memcpy_ce", 0, a);
    const double duplex = up > 0 && down > 0 ? up + down : 2 * (up + down);
    add_timed_copy(findings, {"cpu0", gpu_name(a)}, cell("host_to_device_memcpy_ce", 0, a), 0,
                   duplex);
    add_timed_copy(findings, {gpu_name(a), "cpu0"}, cell("device_to_host_memcpy_ce", 0, a), 0,
                   duplex);
    for (std::size_t b = 0; b < findings.gpus; ++b) {
      if (a != b)
        add_timed_copy(findings, {gpu_name(a), gpu_name(b)},
                       std::max(cell("device_to_device_memcpy_read_ce", a, b),
                                cell("device_to_device_memcpy_write_ce", a, b)),
                       0, 0);
    }
  }
  for (const auto& [test, total] :
       {std::pair{"host_to_all_memcpy_ce", &findings.transfers.all_uploads},
        {"all_to_host_memcpy_ce", &findings.transfers.all_downloads}}) {
    if (cell(test, 0, 0) > 0)
      *total = {
          std::accumulate(tests[test][0].begin(), tests[test][0].end(), 0.0) * gigabyte_per_second,
          from(Origin::measured)};
  }
  note_product(lines, findings);
  return true;
}

}  // namespace hetcast
