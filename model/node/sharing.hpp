#pragma once

#include <span>

#include "model/estimate.hpp"
#include "model/node/route.hpp"

namespace hetcast {

struct Flow {
  End from;
  End to;
  Bytes bytes{1};
  bool pinned = true;
};

/// When the last of some simultaneous flows has sent its bytes, and what held it back.
struct Drain {
  Seconds time;
  Resource resource = Resource::node_link;
  const Provenance* source = nullptr;
  /// Null where a memory or a copy engine is the limit.
  const Link* link = nullptr;
  /// The flows that share the limit.
  std::size_t sharers = 0;
  std::size_t last_flow = 0;
};

/// Max-min fair rates: all rise together, and each stops when something that it crosses is full.
/// That is a direction of a link, both directions together, a socket's memory, a GPU's copy
/// engines, or the driver's copy of pageable memory. Source:  Bertsekas and Gallager, Data
/// Networks, 1992, section 6.5.2.
[[nodiscard]] std::vector<ByteRate> fair_rates(const NodeGraph& graph, std::span<const Flow> flows);

/// Drains that were found, for as long as their node does not change. Flows in the same proportions
/// drain alike, and a repeat has such flows in every pass.
using KnownDrains = std::vector<std::pair<std::vector<Flow>, Drain>>;

/// The rates are found anew each time that a flow ends.
[[nodiscard]] Drain drain(const NodeGraph& graph, std::span<const Flow> flows,
                          KnownDrains* known = nullptr);

/// The time of a copy of no bytes.
[[nodiscard]] Seconds copy_latency(const NodeGraph& graph, const Flow& flow);

/// The latency of the flow that ends last, and the drain.
[[nodiscard]] Estimate copy_time(const NodeGraph& graph, std::span<const Flow> flows,
                                 Notes* notes = nullptr, KnownDrains* known = nullptr);

struct PeerCopy {
  ByteRate bandwidth;
  Seconds latency;
  bool staged = false;
};

/// One copy at a time, from each GPU to each other that it can reach.
[[nodiscard]] std::vector<std::vector<std::optional<PeerCopy>>> peer_matrix(const NodeType& node);

/// "cpu0 - switch0 (pcie, 12.6 GB/s)".
[[nodiscard]] std::string link_label(const Link& link);

}  // namespace hetcast
