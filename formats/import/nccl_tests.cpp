// The tables of nccl-tests.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "formats/import/readers.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

bool is_table_header(const PastedLine& line) {
  return line.words[0] == "#" && line.has("size") && line.has("algbw") && line.has("busbw");
}

/// The collective that `text` names, as all_reduce_perf or AllReduce would.
std::string collective_in(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-'; });
  if (letters.contains("reducescatter")) return "reduce-scatter";
  for (const char* name : {"allreduce", "allgather", "alltoall", "broadcast"}) {
    if (letters.contains(name)) return name;
  }
  return {};
}

/// Older versions do not name the collective, but its bus bandwidth is a known multiple of the
/// algorithm's, and its columns differ.
std::string collective_of(const PastedLine& header, const PastedLine& row, double ratio) {
  const std::vector<std::string>& words = row.words;
  const std::vector<std::string> middle(words.begin() + 3, words.end() - 8);
  const bool rooted = header.has("root") && !middle.empty() && middle.back() != "-1";
  const bool reduces = !middle.empty() && !plain_number(middle[0]) && middle[0] != "none";
  if (rooted) return !reduces && ratio > 0.99 ? "broadcast" : "";
  if (ratio > 0.99) return reduces ? "allreduce" : "";
  if (reduces) return "reduce-scatter";
  if (!header.has("redop")) return "allgather";
  // An all-to-all cannot be checked in place.
  if (middle.empty() || (words.back() == "N/A" && words[words.size() - 5] != "N/A"))
    return "alltoall";
  return words.back() != "N/A" ? "allgather" : "";
}

void read_ranks(PastedLines before, FoundRuns& table, Findings& findings) {
  std::set<std::string> hosts;
  for (const PastedLine& line : before) {
    if (line.has("_perf") && !collective_in(line.text).empty())
      table.workload = collective_in(line.text);
    const auto on = std::ranges::find(line.words, "on");
    if (!line.has(" Rank ") || !line.has(" device ") || line.words.end() - on < 2) continue;
    ++table.ranks;
    hosts.insert(*(on + 1));
    if (line.has("]"))
      findings.gpu_product = trim(std::string_view(line.text).substr(line.text.rfind(']') + 1));
  }
  table.nodes = static_cast<int>(hosts.size());
}

FoundRuns read_nccl_table(PastedLines before, PastedLines lines, Findings& findings) {
  FoundRuns table{.nccl = true, .on_gpus = true};
  read_ranks(before, table, findings);
  const PastedLine* last = nullptr;
  for (const PastedLine& line : lines) {
    const std::vector<std::string>& words = line.words;
    const auto bytes = plain_number(words[0]);
    if (!bytes || (words.size() > 1 && !plain_number(words[1]))) continue;
    // Out of place and in place each have a time, two bandwidths and a check.
    const auto time = words.size() >= 11 ? plain_number(words[words.size() - 8]) : std::nullopt;
    if (!time || !two_decimals(words[words.size() - 2]) || !two_decimals(words[words.size() - 6]) ||
        (last != nullptr && words.size() != last->words.size()))
      refuse_cut(findings, line.number, "the row is short");
    if (*bytes > 0 && *time > 0)
      table.runs.push_back({line.number, Bytes{*bytes}, *time * microsecond});
    last = &line;
  }
  const auto has = [](std::string_view part) {
    return [part](const PastedLine& line) { return line.has(part); };
  };
  if (table.runs.empty() || (std::ranges::any_of(before, has("nThread")) &&
                             std::ranges::none_of(lines, has("Avg bus bandwidth"))))
    refuse_cut(findings, lines.back().number, "the table has no end");
  const double ratio = plain_number(last->words[last->words.size() - 6]).value_or(0) * 1e9 /
                       (table.runs.back().bytes / table.runs.back().time).si();
  if (table.workload.empty()) table.workload = collective_of(lines[0], *last, ratio * 1.005);
  if (table.workload.empty())
    table.workload = collective_in(std::filesystem::path(findings.file).filename().string());
  // The ratio is (n - 1) / n, or twice that; its digits tell n while that is small.
  const double rest = 1 - ratio / (table.workload == "allreduce" ? 2 : 1);
  if (table.ranks == 0 && table.workload != "broadcast" && rest > 0.01 &&
      table.runs.back().bytes / table.runs.back().time > 5 * gigabyte_per_second)
    table.ranks = static_cast<int>(std::lround(1 / rest));
  return table;
}

}  // namespace

bool read_nccl_tests(PastedLines lines, Findings& findings) {
  auto start = lines.begin();
  for (auto header = std::ranges::find_if(lines, is_table_header); header != lines.end();) {
    const auto next = std::find_if(header + 1, lines.end(), is_table_header);
    findings.tables.push_back(read_nccl_table({start, header}, {header, next}, findings));
    start = std::exchange(header, next);
  }
  return !findings.tables.empty();
}

}  // namespace hetcast
