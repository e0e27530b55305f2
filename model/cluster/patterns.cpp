#include "model/cluster/patterns.hpp"

#include <algorithm>
#include <cmath>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr double one_sided_spread = 0.2;

const Channel& measured_channel(const Messaging& medium, OneSided kind) {
  if (kind == OneSided::put) return medium.put;
  return kind == OneSided::get ? medium.get : medium.accumulate;
}

/// Of a patch, for the rank at the edge of a node.
struct PatchShares {
  double own;
  double node;
  double network;
};

PatchShares shares_of(const Fabric& fabric, const Patch& patch) {
  const double blocks = std::min(fabric.ranks(), patch.window / patch.array * fabric.ranks());
  const double own = std::min(1.0, 1 / blocks);
  const double on_node =
      blocks >= fabric.ranks()
          ? fabric.ranks_per_node
          : std::min(blocks / 2, fabric.ranks_per_node - 0.5) + std::min(blocks / 2, 0.5);
  const double network = fabric.nodes == 1 ? 0 : 1 - on_node / blocks;
  return {own, 1 - own - network, network};
}

Estimate own_part(const Fabric& fabric, OneSided kind, Bytes bytes) {
  const double passes = kind == OneSided::accumulate ? 3 : 2;
  Demand demand;
  if (fabric.on_gpus()) {
    const Gpu& gpu = fabric.node->gpus[fabric.gpus.gpus[0]];
    demand.add(Resource::memory, passes * bytes / gpu.memory.usable_bandwidth(),
               gpu.memory.bandwidth);
  } else {
    const Cpu& cpu = fabric.node->cpu;
    const int ranks = fabric.ranks_per_node;
    const auto& caches = cpu.classes[0].caches;
    const auto holds = std::ranges::find_if(caches, [&](const Cache& cache) {
      return 2 * bytes * std::min(ranks, cache.shared_by) < cache.effective_size();
    });
    const auto& rate = (holds != caches.end() ? holds->bandwidth : cpu.memory.bandwidth)[Mix::copy];
    demand.add(Resource::memory, passes * bytes * ranks / rate.at(ranks), rate);
  }
  return demand.sum(one_sided_spread);
}

}  // namespace

Estimate halo_time(const Fabric& fabric, std::span<const HaloAxis> axes, bool periodic, bool staged,
                   Notes* notes) {
  Estimate total;
  Bytes all_faces;
  double stride = 1;
  for (const HaloAxis& axis : axes) {
    if (axis.ranks > 1) {
      const double neighbours = periodic || axis.ranks > 2 ? 2 : 1;
      total += fabric.time({.bytes = axis.face,
                            .messages = neighbours,
                            .group = {axis.ranks, stride},
                            .partners = Round::Partners::both_sides,
                            .staged = staged},
                           notes);
      all_faces += neighbours * axis.face;
    }
    stride *= axis.ranks;
  }
  if (notes != nullptr && stride > 1) {
    std::vector<std::string> extents;
    for (const HaloAxis& axis : axes) extents.push_back(fmt::format("{}", axis.ranks));
    notes->push_back(fmt::format("on a grid of {} ranks, the busiest sends {}",
                                 join(extents, " x "), to_text(all_faces)));
  }
  return fabric.model == Model::bsp && stride > 1 ? fabric.time({.bytes = all_faces}) : total;
}

Estimate one_sided_time(const Fabric& fabric, OneSided kind, const Round& round) {
  const bool leaves =
      fabric.nodes > 1 && round.distance * round.group.stride >= fabric.ranks_per_node;
  const Messaging& medium = leaves ? *fabric.network : fabric.node->shared_memory;
  const Channel& channel = measured_channel(medium, kind);
  if (!channel.empty() && !fabric.on_gpus() && fabric.model == Model::three_level) {
    Demand demand;
    const double senders = round.senders == Round::Senders::all ? fabric.ranks_per_node : 1;
    const double load = leaves && round.senders == Round::Senders::all
                            ? fabric.congestion(1, round.partners == Round::Partners::everyone).load
                            : 1;
    charge_loggp(demand, regime_for(channel, round.bytes), round,
                 load * fabric.crowding(medium, channel, senders), false);
    return demand.sum(leaves ? fabric.network_spread() : one_sided_spread);
  }
  Estimate total = fabric.time(round);
  Round answer = round;
  answer.bytes = {};
  answer.messages = 1;
  if (fabric.model != Model::bsp) total += fabric.between_hosts().time(answer);
  if (kind == OneSided::accumulate)
    total += reduction_time(fabric, round.bytes, round.messages * round.bytes);
  return total;
}

Estimate patch_time(const Fabric& fabric, const Patch& patch, Notes* notes) {
  const PatchShares shares = shares_of(fabric, patch);
  const double in_own_memory = fabric.on_gpus() ? patch.on_gpu : 1;
  const double blocks = patch.window / patch.array * fabric.ranks();
  const auto remote = [&](double share, bool off_node) {
    if (share <= 1e-12) return Estimate{};
    // A call is split among the owners that it touches.
    const double messages = std::max(std::ceil(share * std::min(blocks, fabric.ranks()) - 1e-9),
                                     std::ceil(share * patch.calls));
    const double waits = patch.blocking ? std::ceil(share * patch.calls) : 1;
    const double per_node = fabric.ranks_per_node;
    Estimate estimate = one_sided_time(
        fabric.between_hosts(), patch.kind,
        {.bytes = share * patch.bytes / messages,
         .messages = messages / waits,
         .group = {off_node ? fabric.ranks() : per_node},
         .distance = off_node ? per_node : 1,
         .partners = blocks > 3 * per_node ? Round::Partners::everyone : Round::Partners::ahead});
    return estimate *= waits;
  };
  Estimate total = own_part(fabric, patch.kind, shares.own * in_own_memory * patch.bytes);
  const Estimate near = remote(shares.node, false);
  const Estimate far = remote(shares.network, true);
  if (patch.blocking) {
    (total += near) += far;
  } else {
    total += overlapped(near, far);
  }
  static constexpr Provenance of_another_host{Origin::measured, 0.5};
  Demand library;
  library.add(Resource::message_latency, patch.calls * patch.overhead, of_another_host);
  total += library.sum(0);
  double over_pcie = 0;
  if (fabric.on_gpus() && fabric.model == Model::three_level) {
    // All but the rank's own GPU part passes its link; other ranks' GPU parts also pass theirs.
    over_pcie = 1 - shares.own * patch.on_gpu;
    const auto ranks = static_cast<std::size_t>(fabric.ranks_per_node);
    const bool fetches = patch.kind == OneSided::get;
    if (over_pcie > 0) total += fabric.copy(over_pcie * patch.bytes, fetches, ranks);
    if (const double theirs = (1 - shares.own) * patch.on_gpu; theirs > 0)
      total += fabric.copy(theirs * patch.bytes, !fetches, ranks);
  }
  if (notes != nullptr) {
    notes->push_back(
        fmt::format("{:.3g}% is the rank's own, {:.3g}% on its node and {:.3g}% across the "
                    "network; {:.3g}% crosses its GPU's link",
                    100 * shares.own, 100 * shares.node, 100 * shares.network, 100 * over_pcie));
  }
  return total;
}

}  // namespace hetcast
