#include "model/cluster/patterns.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

/// Of a node's ranks, those whose partner `distance` members away in `group` is on another node.
double leaving(const Fabric& fabric, Group group, double distance) {
  const double per_node = fabric.ranks_per_node;
  const double span = group.size * group.stride;
  const bool within_nodes = fabric.nodes == 1 || std::fmod(per_node, span) == 0;
  return within_nodes ? 0 : std::min(per_node, distance * group.stride);
}

Estimate repeated(Estimate estimate, double count) { return estimate *= count; }

Estimate ring(const Fabric& fabric, Bytes bytes, Group group) {
  return repeated(fabric.time({.bytes = bytes / group.size, .leaving = leaving(fabric, group, 1)}),
                  group.size - 1);
}

/// log2(size) rounds at distances 1, 2, 4, ...; `bytes_at` gives each round's message.
template <class Size>
Estimate doubling(const Fabric& fabric, Group group, const Size& bytes_at) {
  Estimate total;
  const auto rounds = static_cast<int>(std::ceil(std::log2(group.size)));
  for (int round = 0; round < rounds; ++round) {
    const double distance = std::exp2(round);
    total +=
        fabric.time({.bytes = bytes_at(distance), .leaving = leaving(fabric, group, distance)});
  }
  return total;
}

Estimate faster(const Estimate& a, const Estimate& b) { return a.time <= b.time ? a : b; }

}  // namespace

Estimate collective_time(const Fabric& fabric, Collective kind, Bytes bytes, Group group) {
  if (group.size <= 1) return {};
  const auto tree = [&](Bytes each) {
    return doubling(fabric, group, [&](double /*distance*/) { return each; });
  };
  const auto one_pass = [&] {
    const auto growing = [&](double distance) {
      return bytes * std::min(distance, group.size - distance) / group.size;
    };
    return faster(ring(fabric, bytes, group), doubling(fabric, group, growing));
  };
  switch (kind) {
    case Collective::allreduce:
    case Collective::broadcast:
      return faster(repeated(one_pass(), 2), tree(bytes));
    case Collective::allgather:
    case Collective::reduce_scatter:
      return one_pass();
    case Collective::alltoall: {
      const Round pairwise{.bytes = bytes / group.size,
                           .leaving = leaving(fabric, group, group.size / 2)};
      return faster(repeated(fabric.time(pairwise), group.size - 1), tree(bytes / 2));
    }
    case Collective::barrier:
      break;
  }
  return tree(Bytes{});
}

Estimate halo_time(const Fabric& fabric, std::span<const HaloAxis> axes, bool periodic) {
  Estimate total;
  double stride = 1;
  for (const HaloAxis& axis : axes) {
    if (axis.ranks > 1) {
      const double neighbours = periodic || axis.ranks > 2 ? 2 : 1;
      total += fabric.time({axis.face, neighbours, leaving(fabric, {axis.ranks, stride}, 1)});
    }
    stride *= axis.ranks;
  }
  return total;
}

Estimate shift_time(const Fabric& fabric, Bytes bytes, double stride) {
  if (fabric.ranks() <= 1) return {};
  return fabric.time({.bytes = bytes, .leaving = leaving(fabric, {fabric.ranks(), 1}, stride)});
}

}  // namespace hetcast
