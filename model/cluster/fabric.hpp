#pragma once

#include <optional>

#include "model/node/route.hpp"

namespace hetcast {

/// Messages that every rank sends at the same time.
struct Round {
  Bytes bytes;
  /// Per rank, one after another.
  double messages = 1;
  /// How many of a node's ranks send theirs to another node.
  double leaving = 0;
};

/// How the ranks of a run reach each other. Ranks are packed onto nodes in order.
struct Fabric {
  int nodes = 1;
  int ranks_per_node = 1;
  int nics = 1;
  const Channel* shared_memory = nullptr;
  const Channel* network = nullptr;
  /// Set for buffers on GPUs. Messages between nodes are staged through the host.
  std::optional<Route> peer;
  std::optional<Route> upload;
  std::optional<Route> download;

  [[nodiscard]] double ranks() const { return 1.0 * nodes * ranks_per_node; }

  /// LogGP: o + L + o, a gap between messages, and G per byte on a NIC that the senders share.
  /// Source:  Alexandrov, Ionescu, Schauser and Scheiman, SPAA 1995.
  /// Assumes: a network without congestion.
  [[nodiscard]] Estimate time(const Round& round) const;
};

}  // namespace hetcast
