#pragma once

#include <map>

#include "formats/import/findings.hpp"

namespace hetcast {

/// Sentences on what an import had to assume.
using Assumptions = std::vector<std::string>;

/// Replaces the NICs, switches and links of `node`, whose CPU and GPUs are in place. Links of no
/// stated PCIe generation get `generation`, or else the GPU's, as assumed.
void apply_wiring(NodeType& node, const FoundWiring& wiring, int generation, Assumptions& assumed);

/// Keeps the GPUs at these PCI addresses, numbered in this order. Returns whether all are there.
[[nodiscard]] bool select_gpus(FoundWiring& wiring, const std::vector<std::string>& addresses);

/// The catalogue's GPU for a product's name; or else a stand-in, all of whose figures are assumed.
[[nodiscard]] Gpu identify_gpu(const std::string& product, bool has_nvlink, Assumptions& assumed);

inline constexpr std::array<std::string_view, 11> datasheet_keys{"cpu.name",
                                                                 "cpu.sockets",
                                                                 "cpu.cores",
                                                                 "cpu.cores_per_socket",
                                                                 "cpu.clock",
                                                                 "cpu.vector_bits",
                                                                 "cpu.memory.size",
                                                                 "cpu.memory.channels",
                                                                 "cpu.memory.type",
                                                                 "pcie.generation",
                                                                 "nics"};

/// Rebuilds `cpu` from what a topology file and the datasheet `lines` say, and keeps the rest.
void apply_datasheet(Cpu& cpu, const FoundCpu& found,
                     const std::map<std::string, std::string>& lines, Assumptions& assumed);

}  // namespace hetcast
