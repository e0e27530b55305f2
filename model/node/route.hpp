#pragma once

#include <optional>
#include <vector>

#include "model/node/links.hpp"

namespace hetcast {

struct Hop {
  const Link* link;
  bool forward;
};

enum class RouteKind { host, nvlink, one_switch, through_root, across_sockets, staged };
constexpr auto names_of(RouteKind /*tag*/) {
  return spellings("to or from the host", "over NVLink", "directly over PCIe",
                   "through the root complex", "across the sockets", "staged in the host's memory");
}

struct Route {
  RouteKind kind = RouteKind::host;
  std::vector<Hop> hops;
  /// The socket whose memory it reads or writes, if any.
  std::optional<std::size_t> memory;
  /// The device reads the host's memory, so a request crosses the links first.
  bool reads = false;

  [[nodiscard]] Seconds latency() const;
  /// Of its narrowest link.
  [[nodiscard]] ByteRate bandwidth() const;
};

/// The routes of a node, which must outlive it. Only sockets and switches forward.
class NodeGraph {
 public:
  explicit NodeGraph(const NodeType& node);

  [[nodiscard]] const NodeType& node() const { return node_; }
  [[nodiscard]] bool reaches_host(End device) const;
  /// A link that joins the two ends, or else the path on which a byte spends least time. Refuses
  /// ends that the node lacks, or has no route between.
  [[nodiscard]] Route route(End from, End to) const;

 private:
  /// The last hop of the best path from one vertex to another.
  struct Arrival {
    Hop hop{};
    std::size_t previous = 0;
    double cost = 0;
  };

  [[nodiscard]] std::size_t vertex(End end) const;
  [[nodiscard]] std::optional<std::size_t> nearest_socket(std::size_t device) const;
  /// Empty where there is none.
  [[nodiscard]] std::vector<Hop> hops(std::size_t from, std::size_t to) const;
  [[nodiscard]] static RouteKind kind_of(const std::vector<Hop>& hops);
  [[nodiscard]] bool allows(RouteKind kind, End from, End to) const;

  const NodeType& node_;
  /// From each vertex that is no switch, to every vertex.
  std::vector<std::vector<Arrival>> arrivals_;
  /// Pairs of GPUs whose timed copies passed through the host.
  std::vector<bool> detours_;
};

}  // namespace hetcast
