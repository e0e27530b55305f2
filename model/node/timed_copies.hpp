#pragma once

#include "model/machine/machine.hpp"

namespace hetcast {

// A node's `transfers` correct what its datasheets and the usual copy costs say.

/// Rates within this factor of each other count as the same.
inline constexpr double alike_rates = 1.15;

/// The fastest copy between `gpu` and any part of the host's memory.
[[nodiscard]] const Transfer* best_host_copy(const NodeType& node, const std::string& gpu,
                                             bool upload);

/// Gives each GPU's route to the host the rates that were timed on it, unless it has measured ones.
void apply_host_copies(NodeType& node);

/// Gives NVLinks their timed rates, and adds those that only the timings show: through a switch,
/// where all pairs are alike and a GPU has too few links to reach each that fast. The other pairs
/// set the cost of their kind of route, and one far from that gets a link of its own.
void apply_peer_copies(NodeType& node);

}  // namespace hetcast
