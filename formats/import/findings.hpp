#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/machine/machine.hpp"

namespace hetcast {

// What another tool's file says of a machine. A zero or an empty text is what it does not say.

struct FoundLink {
  std::string from;
  std::string to;
  LinkKind kind = LinkKind::pcie;
  int generation = 0;
  int lanes = 16;
  /// Of NVLink or Infinity Fabric: bonded links, or else their rate.
  double count = 0;
  ByteRate nominal;
};

struct FoundCpu {
  std::string name;
  int cores = 0;
  int threads_per_core = 0;
  Bytes memory;
  /// From L1 outwards: the size, and the cores that share it.
  std::vector<std::pair<Bytes, int>> caches;
};

struct FoundWiring {
  /// Of several files, the one with the highest gives the PCIe tree.
  int detail = 0;
  int sockets = 1;
  FoundCpu cpu;
  /// Each GPU's, where the file has them.
  std::vector<std::string> addresses;
  int nics = 0;
  ByteRate nic_rate;
  std::vector<std::string> switches;
  std::vector<FoundLink> links;
  /// The file would show NVLinks if there were any.
  bool shows_nvlinks = false;
};

/// One table of nccl-tests or the OSU benchmarks.
struct FoundRuns {
  struct Run {
    int line;
    Bytes bytes;
    Seconds time;
  };

  /// Empty where the table does not tell which.
  std::string workload;
  bool nccl = false;
  bool on_gpus = false;
  int ranks = 0;
  int nodes = 0;
  /// Of a test of bandwidth, whose times are those between messages: the pairs that stream.
  int streams = 0;
  std::vector<Run> runs;
};

struct Findings {
  std::string file;
  std::size_t gpus = 0;
  std::string gpu_product;
  std::optional<FoundWiring> wiring;
  Transfers transfers;
  std::vector<FoundRuns> tables;
};

/// Tells the format from the content. Refuses a file of no known format, and one that was cut.
[[nodiscard]] Findings read_findings(std::string_view text, const std::string& file);

/// The tables of nccl-tests and OSU output, or none for any other text.
[[nodiscard]] std::vector<FoundRuns> read_benchmark_tables(std::string_view text,
                                                           const std::string& file);

}  // namespace hetcast
