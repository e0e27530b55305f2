#pragma once

#include <span>
#include <string>

#include "model/estimate.hpp"
#include "model/machine/machine.hpp"

namespace hetcast {

struct Flow {
  std::string from;
  std::string to;
};

/// What the slowest of some simultaneous flows gets.
struct Route {
  Seconds latency;
  ByteRate bandwidth;
  /// The figure of the link that limits it.
  const Provenance* limit = nullptr;

  void charge(Demand& demand, Bytes bytes) const {
    demand.add(Resource::node_link, latency + bytes / bandwidth, *limit);
  }
};

[[nodiscard]] std::string gpu_name(std::size_t number);

/// Every name that a link of `node` may join.
[[nodiscard]] std::vector<std::string> endpoints(const NodeType& node);

/// Routes each flow over the fewest links, and splits each direction of a link evenly among its
/// flows. Only sockets and switches forward. The end "host" is the nearest socket. Refuses a flow
/// that has no route.
[[nodiscard]] Route slowest_route(const NodeType& node, std::span<const Flow> flows);

/// A GPU's own PCIe link, from its generation and lanes.
[[nodiscard]] Link pcie_link(std::string host, std::string device, int generation, int lanes);

}  // namespace hetcast
