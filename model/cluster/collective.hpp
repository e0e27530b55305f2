#pragma once

#include "model/cluster/fabric.hpp"

namespace hetcast {

enum class Collective {
  allreduce,
  allgather,
  reduce_scatter,
  broadcast,
  alltoall,
  barrier,
  reduce,
  gather,
  scatter
};
constexpr auto names_of(Collective /*tag*/) {
  return spellings("allreduce", "allgather", "reduce-scatter", "broadcast", "alltoall", "barrier",
                   "reduce", "gather", "scatter");
}

enum class Algorithm {
  automatic,
  ring,
  tree,
  doubling,
  halving,
  pairwise,
  linear,
  bruck,
  hierarchical,
  in_switch
};
constexpr auto names_of(Algorithm /*tag*/) {
  return spellings("auto", "ring", "tree", "recursive-doubling", "rabenseifner", "pairwise",
                   "linear", "bruck", "hierarchical", "switch");
}

struct CollectiveCall {
  Collective kind = Collective::barrier;
  /// The whole buffer on one rank.
  Bytes bytes;
  Group group;
  Algorithm algorithm = Algorithm::automatic;
};

/// By NCCL's algorithms between GPUs, and otherwise by MPI's. Unless one is named, the fastest
/// runs, which is what both libraries' tuning aims at. Refuses one that the collective does not
/// have. Source:  Thakur, Rabenseifner and Gropp, IJHPCA 19(1), 2005.
[[nodiscard]] Estimate collective_time(const Fabric& fabric, const CollectiveCall& call,
                                       Notes* notes = nullptr);

/// What combining `reduced` bytes of a buffer of `bytes` takes beyond the messages.
[[nodiscard]] Estimate reduction_time(const Fabric& fabric, Bytes bytes, Bytes reduced);

}  // namespace hetcast
