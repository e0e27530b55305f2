#pragma once

#include <string>

#include "model/network/topology.hpp"

namespace hetcast {

/// "torus:4x4x4", "fat-tree:k=4,levels=3" and the like; or the path of a Slurm topology.conf, which
/// ",taper=2" may follow.
[[nodiscard]] TopologyPointer read_topology(const std::string& text);

/// Slurm's SwitchName and BlockName lines. Of a switch's or a node's several parents, the first
/// stands for all.
[[nodiscard]] SwitchTree parse_slurm_topology(std::string_view text, const std::string& file);

/// A square matrix of rates, with or without labels; its busiest endpoint gets a rate of 1.
[[nodiscard]] std::vector<Stream> read_traffic_matrix(const std::string& file,
                                                      std::size_t endpoints);

}  // namespace hetcast
