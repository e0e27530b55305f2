#include "predict/communication.hpp"

#include <algorithm>
#include <cmath>

#include "model/statistics.hpp"

namespace hetcast {

Estimate time_of(const MessageStep& message, const Moving& moving) {
  const Fabric& fabric = moving.fabric;
  const Round round{.bytes = Bytes{message.bytes.at_least(0, moving.values)},
                    .group = {fabric.ranks()},
                    .distance = message.stride.at_least(1, moving.values),
                    .senders = message.alone ? Round::Senders::one : Round::Senders::all,
                    .staged = message.staged};
  if (fabric.ranks() <= 1) return {};
  return message.one_sided ? one_sided_time(fabric, *message.one_sided, round)
                           : fabric.time(round, moving.notes);
}

Estimate time_of(const PatchStep& patch, const Moving& moving) {
  const std::span<const double> values = moving.values;
  const GlobalArray& array = moving.workload.global_arrays[patch.array];
  const Bytes element{array.element_bytes(values)};
  const double elements = patch.elements.at_least(0, values);
  const double on_gpu = array.on_gpu.at_least(0, values);
  if (on_gpu > 1) refuse("\"on_gpu\" of {} is {}; give a share from 0 to 1", array.name, on_gpu);
  if (elements == 0) return {};
  return patch_time(
      moving.fabric,
      {patch.kind, array.elements.at_least(1, values) * element, on_gpu, elements * element,
       (patch.window ? patch.window->at_least(1, values) : elements) * element,
       patch.calls.at_least(1, values), patch.blocking(values) != 0,
       Seconds{array.overhead.at_least(0, values)}},
      moving.notes);
}

Estimate time_of(const HaloStep& halo, const Moving& moving) {
  std::vector<HaloAxis> axes;
  double ranks = 1;
  for (std::size_t i = 0; i < halo.grid.size(); ++i) {
    axes.push_back(
        {halo.grid[i].at_least(1, moving.values), Bytes{halo.faces[i].at_least(0, moving.values)}});
    ranks *= axes.back().ranks;
  }
  if (ranks != moving.fabric.ranks()) {
    refuse(
        "the grid of \"{}\" has {} ranks, but the run has {}; size it with grid(ranks, "
        "dimensions, axis)",
        moving.step.name, ranks, moving.fabric.ranks());
  }
  return halo_time(moving.fabric, axes, halo.periodic(moving.values) != 0, halo.staged,
                   moving.notes);
}

Estimate time_of(const CollectiveStep& collective, const Moving& moving) {
  const std::span<const double> values = moving.values;
  const double ranks = moving.fabric.ranks();
  const Group group{collective.among ? std::ceil(collective.among->at_least(1, values)) : ranks,
                    std::ceil(collective.stride.at_least(1, values))};
  if (group.size * group.stride > ranks) {
    refuse("\"{}\" spans {} ranks, but the run has {}; lower \"among\" or \"stride\"",
           moving.step.name, group.size * group.stride, ranks);
  }
  const double algorithm = collective.algorithm.at_least(0, values);
  if (algorithm >= enum_size<Algorithm>)
    refuse("the algorithm of \"{}\" is a number; name one, or a parameter of kind \"algorithm\"",
           moving.step.name);
  return collective_time(collective.on_host ? moving.fabric.between_hosts() : moving.fabric,
                         {collective.kind, Bytes{collective.bytes.at_least(0, values)}, group,
                          static_cast<Algorithm>(algorithm)},
                         moving.notes);
}

std::vector<Flow> flows_of(const CopyStep& copy, const Moving& moving) {
  const Fabric& fabric = moving.fabric;
  const auto is_own = [](const CopyEndpoint& end) {
    return end.kind == End::Kind::gpu && !end.number;
  };
  const bool each = is_own(copy.from) || is_own(copy.to);
  // A run on the CPU has nothing to copy to its GPU.
  if (each && !fabric.on_gpus()) return {};
  if (!fabric.graph)
    refuse("\"{}\" needs a GPU, and the node has none; add one with --gpu NAME", moving.step.name);
  const std::size_t count = each ? fabric.gpus.gpus.size() : 1;
  const Bytes bytes{copy.bytes.at_least(0, moving.values) *
                    (each ? fabric.ranks_per_node / static_cast<double>(count) : 1)};
  std::vector<Flow> flows;
  for (std::size_t rank = 0; rank < count; ++rank) {
    const auto resolve = [&](const CopyEndpoint& end) {
      if (is_own(end)) return fabric.gpu_of(rank);
      // Ranks and their memory are spread evenly over the sockets.
      if (end.kind == End::Kind::cpu && !end.number)
        return End{end.kind, rank * static_cast<std::size_t>(fabric.node->cpu.sockets) / count};
      return End{end.kind, end.number ? static_cast<std::size_t>(
                                            std::min(1e15, end.number->at_least(0, moving.values)))
                                      : 0};
    };
    flows.push_back({resolve(copy.from), resolve(copy.to), bytes, copy.pinned(moving.values) != 0});
  }
  return flows;
}

Estimate waiting_time(const Fabric& fabric, Seconds work, double imbalance) {
  static constexpr Provenance declared = from(Origin::datasheet);
  const Parameter<double>& jitter = fabric.node->jitter;
  // Noise in each millisecond is independent of that in the next.
  const double noise = jitter.known() && !fabric.on_gpus()
                           ? jitter.value() * std::sqrt(std::min(1.0, millisecond / work))
                           : 0;
  if (fabric.ranks() <= 1 || fabric.model != Model::three_level || imbalance + noise <= 0)
    return {};
  Demand demand;
  demand.add(Resource::imbalance,
             work * std::hypot(imbalance, noise) * expected_largest(fabric.ranks()),
             noise > imbalance ? static_cast<const Provenance&>(jitter) : declared);
  return demand.sum(0.2);
}

}  // namespace hetcast
