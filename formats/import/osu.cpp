// The tables of the OSU micro-benchmarks.

#include <algorithm>

#include "formats/import/readers.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

/// What the lines above a table say.
void read_title(const PastedLine& line, FoundRuns& table) {
  if (line.has("# OSU")) {
    table = {.on_gpus = line.has("-CUDA") || line.has("-ROCM")};
    const bool two_ranks = line.has("Bandwidth")
                               ? !line.has("Bi-Dir")
                               : line.has("Multi Latency") || line.has("MPI Latency") ||
                                     line.has("CUDA Latency") || line.has("ROCM Latency");
    if (two_ranks) table.workload = "ping-pong";
    for (const auto& [title, workload] : {std::pair{" Allreduce L", "allreduce"},
                                          {" Allgather L", "allgather"},
                                          {" Broadcast L", "broadcast"},
                                          {" All-to-All P", "alltoall"},
                                          {" Reduce_scatter L", "reduce-scatter"},
                                          {"MPI_Put", "put"},
                                          {"MPI_Get ", "get"},
                                          {"MPI_Accumulate", "accumulate"}}) {
      if (line.has(title) && !line.has("Non-blocking")) table.workload = workload;
    }
  }
  if (line.has("Buffer on")) table.on_gpus = line.has("(D)");
  if (const auto pairs = std::ranges::find(line.words, "pairs:"); line.words.end() - pairs > 1)
    table.streams = static_cast<int>(std::clamp(plain_number(*(pairs + 1)).value_or(1), 1.0, 1e6));
}

void read_osu_row(const PastedLine& line, FoundRuns& table, const Findings& findings) {
  const auto bytes = plain_number(line.words[0]);
  if (!bytes || (line.words.size() > 1 && !plain_number(line.words[1]))) return;
  const double value = line.words.size() > 1 ? two_decimals(line.words[1]).value_or(-1) : -1;
  if (value < 0) refuse_cut(findings, line.number, "the row is short");
  if (value > 0 && *bytes > 0)
    table.runs.push_back(
        {line.number, Bytes{*bytes}, (table.streams > 0 ? *bytes / value : value) * microsecond});
}

}  // namespace

bool read_osu(PastedLines lines, Findings& findings) {
  const std::size_t known = findings.tables.size();
  // A table without a title is most often that of the first two tests.
  FoundRuns table{.workload = "ping-pong"};
  const PastedLine* header = nullptr;
  const auto finish = [&] {
    if (header != nullptr && table.runs.empty())
      refuse_cut(findings, header->number, "the table is empty");
    if (header != nullptr) findings.tables.push_back(table);
    header = nullptr;
    table.runs.clear();
  };
  for (const PastedLine& line : lines) {
    const bool starts =
        line.text.starts_with("# Size") && (line.has("Latency") || line.has("MB/s"));
    if (starts || line.has("# OSU")) finish();
    read_title(line, table);
    if (starts) {
      header = &line;
      table.streams = line.has("MB/s") ? std::max(1, table.streams) : 0;
      if (line.has("Min Latency") && table.workload == "ping-pong") table.workload.clear();
    }
    if (header != nullptr) read_osu_row(line, table, findings);
  }
  finish();
  return findings.tables.size() > known;
}

}  // namespace hetcast
