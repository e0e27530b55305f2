#pragma once

#include <memory>

#include "model/network/topology.hpp"
#include "model/node/gpu_set.hpp"
#include "model/node/sharing.hpp"

namespace hetcast {

/// The ranks that take part: `size` of them, `stride` apart. All such groups run at once.
struct Group {
  double size = 1;
  double stride = 1;
};

/// Messages that the ranks send at the same time.
struct Round {
  enum class Senders { all, one_per_group, one };
  enum class Partners { ahead, both_sides, everyone };

  Bytes bytes;
  /// Per rank, one after another.
  double messages = 1;
  Group group;
  /// To the partner, in members of the group.
  double distance = 1;
  Senders senders = Senders::all;
  Partners partners = Partners::ahead;
  /// The program copies GPU buffers through the host itself.
  bool staged = false;
};

/// The regime that holds for messages of `bytes`.
[[nodiscard]] const Regime& regime_for(const Channel& channel, Bytes bytes);

/// LogGP: o + L + o, a gap between messages, and G per byte, `slowdown` times over. A rank that
/// also `receives` as many messages spends 2 o on each. Source:  Alexandrov, Ionescu, Schauser and
/// Scheiman, SPAA 1995.
void charge_loggp(Demand& demand, const Regime& regime, const Round& round, double slowdown,
                  bool receives);

/// How the ranks of a run reach each other. Ranks fill the nodes in order.
struct Fabric {
  int nodes = 1;
  int ranks_per_node = 1;
  const NodeType* node = nullptr;
  const Network* network = nullptr;
  /// Null for one without congestion or further hops.
  TopologyPointer topology;
  /// The nodes lie anywhere in the topology, not side by side.
  bool scattered = false;
  Model model = Model::three_level;
  std::shared_ptr<const NodeGraph> graph;
  /// Of the one prediction that this copy serves, if any.
  KnownDrains* drains = nullptr;
  /// None, for buffers on the host.
  GpuSet gpus;
  /// The NIC of each of those GPUs, if they all reach theirs without the host's memory.
  std::vector<std::size_t> nics;

  [[nodiscard]] double ranks() const { return 1.0 * nodes * ranks_per_node; }
  [[nodiscard]] bool on_gpus() const { return !gpus.gpus.empty(); }
  [[nodiscard]] Fabric between_hosts() const {
    Fabric fabric = *this;
    fabric.gpus = {};
    return fabric;
  }
  /// Of a rank of a node.
  [[nodiscard]] End gpu_of(std::size_t rank) const {
    return End::gpu(gpus.gpus[rank % gpus.gpus.size()]);
  }
  /// The members of `group` that share a node.
  [[nodiscard]] double on_one_node(Group group) const;
  /// Between nodes `distance` apart, or between all.
  [[nodiscard]] Congestion congestion(double distance, bool everyone) const;
  /// How many times longer a message takes while `senders` ranks of a node use `medium` at once.
  [[nodiscard]] double crowding(const Messaging& medium, const Channel& channel,
                                double senders) const;
  /// The law's own error, which grows beyond the nodes that the network was measured on.
  [[nodiscard]] double network_spread() const;

  [[nodiscard]] Estimate time(const Round& round, Notes* notes = nullptr) const;
  /// Every rank copies `bytes` to or from its GPU.
  [[nodiscard]] Estimate copy(Bytes bytes, bool upload, std::size_t ranks) const;
};

/// Gives each GPU a NIC on its own switch, or else the least used that it reaches directly. Empty
/// if one of them reaches none.
[[nodiscard]] std::vector<std::size_t> choose_nics(const NodeGraph& graph,
                                                   const std::vector<std::size_t>& gpus);

}  // namespace hetcast
