#pragma once

#include "model/node/route.hpp"

namespace hetcast {

/// Some of a node's GPUs, as a collective sees them.
struct GpuSet {
  /// Ascending; and in the order of a ring that takes the nearest next.
  std::vector<std::size_t> gpus;
  std::vector<std::size_t> ring;
  /// Set where NVLink joins them all. Every ring crosses every cut, so together the rings get the
  /// least cut, which is `cut` times this link's rate.
  const Link* nvlink = nullptr;
  double cut = 0;
  bool switched = false;
};

[[nodiscard]] GpuSet describe_gpus(const NodeGraph& graph, std::vector<std::size_t> gpus);

/// The `count` GPUs with the most bandwidth between them, found greedily from each start.
[[nodiscard]] GpuSet best_connected(const NodeGraph& graph, std::size_t count);

}  // namespace hetcast
