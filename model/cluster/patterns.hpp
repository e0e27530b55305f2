#pragma once

#include <span>

#include "model/cluster/fabric.hpp"

namespace hetcast {

enum class Collective { allreduce, allgather, reduce_scatter, broadcast, alltoall, barrier };
constexpr auto names_of(Collective /*tag*/) {
  return spellings("allreduce", "allgather", "reduce-scatter", "broadcast", "alltoall", "barrier");
}

/// The ranks that take part: `size` of them, `stride` apart. All such groups run at once.
struct Group {
  double size = 1;
  double stride = 1;
};

/// The faster of a ring and a logarithmic algorithm. `bytes` is the whole buffer on one rank.
/// Source:  Thakur, Rabenseifner and Gropp, IJHPCA 19(1), 2005.
/// Assumes: the reduction's arithmetic is hidden.
[[nodiscard]] Estimate collective_time(const Fabric& fabric, Collective kind, Bytes bytes,
                                       Group group);

/// One axis of a grid of ranks. The first axis varies fastest.
struct HaloAxis {
  double ranks = 1;
  Bytes face;
};

/// Each rank swaps a face with its neighbours, one axis after another.
[[nodiscard]] Estimate halo_time(const Fabric& fabric, std::span<const HaloAxis> axes,
                                 bool periodic);

/// Each rank sends one message to the rank `stride` further on.
[[nodiscard]] Estimate shift_time(const Fabric& fabric, Bytes bytes, double stride);

}  // namespace hetcast
