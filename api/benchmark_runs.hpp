#pragma once

#include "api/hetcast.hpp"
#include "formats/hpl_output.hpp"
#include "formats/import/assembly.hpp"

namespace hetcast {

/// Tables of nccl-tests and OSU output as measured cases. `placement` and the GPUs of `node` fill
/// in what a table does not say; one that still lacks its collective or its ranks is refused.
[[nodiscard]] CasesFile benchmark_cases(std::span<const FoundRuns> tables, const std::string& file,
                                        const PlacementOptions& placement, const NodeType& node);

/// HPL does not say its nodes: they are those of `placement`, or as few as give each rank a GPU or
/// a core.
[[nodiscard]] CasesFile hpl_cases(std::span<const HplRun> runs, const std::string& file,
                                  const PlacementOptions& placement, const NodeType& node);

/// Tables of two ranks become channels, of the network unless `placement` says one node.
/// Collectives adjust NCCL's costs and the network. Tables that cannot be used are named in
/// `warnings`.
void apply_benchmarks(Machine& machine, std::span<const Findings> files,
                      const PlacementOptions& placement, Assumptions& assumed,
                      std::vector<std::string>& warnings);

}  // namespace hetcast
