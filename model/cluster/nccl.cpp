#include "model/cluster/nccl.hpp"

#include <algorithm>
#include <cmath>

#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr double nccl_spread = 0.06;
/// The SMs run the protocols, whose latencies are stated at this clock.
constexpr Hertz reference_clock{1.5e9};
/// Each NIC has two channels, which pass on chunks of an eighth of their 4 MiB buffers.
constexpr Bytes chunk_per_nic = mebibyte;

/// What one byte takes on the way round a node, or out of it.
struct Pace {
  Drain drain;
  const Parameter<double>* efficiency = nullptr;

  [[nodiscard]] Seconds time(Bytes bytes) const {
    return efficiency != nullptr ? drain.time * bytes.si() / efficiency->value() : Seconds{};
  }
};

/// An algorithm's steps on its longest path, and the buffers that cross each node's rings and NICs.
struct Scheme {
  Algorithm algorithm;
  double inner_steps;
  double network_steps;
  double inner_buffers;
  double network_buffers;
  /// It runs only in the simple protocol.
  bool simple = false;
};

class NcclLaw {
 public:
  NcclLaw(const Fabric& fabric, const CollectiveCall& call)
      : fabric_(fabric),
        call_(call),
        costs_(fabric.node->nccl),
        ranks_(call.group.size),
        near_(fabric.on_one_node(call.group)),
        nodes_(std::ceil(ranks_ / near_)) {
    std::vector<std::size_t> members;
    for (std::size_t i = 0; i < static_cast<std::size_t>(near_); ++i)
      members.push_back(fabric.gpu_of(i * static_cast<std::size_t>(call.group.stride)).number);
    set_ = members.size() == fabric.gpus.gpus.size() ? fabric.gpus
                                                     : describe_gpus(*fabric.graph, members);
    if (near_ > 1) inner_ = inner_pace();
    if (nodes_ > 1) outer_ = outer_pace();
  }

  [[nodiscard]] std::vector<Scheme> schemes() const {
    const double crossings = nodes_ > 1 ? nodes_ - 1 : 0;
    const double passing = (ranks_ - 1) / ranks_;
    const auto ring = [&](double passes, double buffers) {
      return Scheme{Algorithm::ring, passes * (ranks_ - 1 - crossings), passes * crossings, buffers,
                    buffers};
    };
    if (is_rooted()) return {ring(1, 1)};
    if (call_.kind == Collective::alltoall)
      return {{Algorithm::pairwise, near_ - 1, std::min(1.0, crossings), (near_ - 1) / ranks_,
               near_ * (ranks_ - near_) / ranks_}};
    if (call_.kind != Collective::allreduce) return {ring(1, passing)};
    // Of two trees, each carries half of the buffer up and down; two nodes are leaf and root in
    // turn.
    const double tree = costs_.tree.value();
    const double between = std::min(2.0, crossings) / tree;
    const double climb = 2 * std::ceil(std::log2(nodes_));
    std::vector<Scheme> all{ring(2, 2 * passing),
                            {Algorithm::tree, 2 * (near_ - 1), climb, 2 / tree, between}};
    if (set_.switched && gpu().switch_reduction && near_ > 2)
      all.push_back({Algorithm::in_switch, 2 * (near_ - 1), climb,
                     (1 + 1 / near_) / costs_.switch_reduction.value(), between, true});
    return all;
  }

  [[nodiscard]] Estimate time(const Scheme& scheme, Protocol name) const {
    const NcclProtocol& protocol = costs_.protocols[name];
    // In the first protocol a sender that needs no answer does not wait for the rest.
    const bool posts = name == Protocol::ll && (is_rooted() || call_.kind == Collective::alltoall);
    const Parameter<Seconds>& step =
        set_.nvlink != nullptr ? protocol.nvlink_step : protocol.pcie_step;
    const double slowness = reference_clock / gpu().clock.value();
    Demand demand;
    demand.add(Resource::message_latency, slowness * protocol.startup.value(), protocol.startup);
    demand.add(
        Resource::message_latency,
        (posts ? std::min(1.0, scheme.inner_steps) : scheme.inner_steps) * slowness * step.value(),
        step);
    if (nodes_ > 1) {
      const Regime& small = fabric_.network->regimes.front();
      const double steps = posts ? 1 : scheme.network_steps;
      demand.add(Resource::message_latency, steps * protocol.network_step.value(),
                 protocol.network_step);
      demand.add(Resource::message_latency, steps * small.latency.value(), small.latency);
      if (call_.kind == Collective::alltoall)
        demand.add(Resource::message_latency, (ranks_ - near_) * small.gap.value(), small.gap);
    }
    const Bytes sent = call_.bytes / protocol.efficiency.value();
    const Seconds inner = inner_.time(scheme.inner_buffers * sent);
    const Seconds outer = outer_.time(scheme.network_buffers * sent);
    const Pace& slower = near_ > 1 && inner >= outer ? inner_ : outer_;
    demand.add(slower.drain.resource, std::max(inner, outer), *slower.drain.source);
    demand.also_uses(slower.drain.resource, *slower.efficiency);
    // Along a chain, each node has a whole chunk before it sends it on.
    if (is_rooted() && nodes_ > 1)
      demand.add(
          outer_.drain.resource,
          outer_.time((nodes_ - 1) *
                      std::min(call_.bytes, chunk_per_nic * std::max(1, fabric_.node->nics))),
          *outer_.drain.source);
    if (call_.kind != Collective::broadcast && scheme.algorithm != Algorithm::in_switch)
      demand.add(
          Resource::memory,
          call_.bytes / ranks_ / (costs_.local_copy.value() * gpu().memory.usable_bandwidth()),
          costs_.local_copy);
    Estimate estimate = demand.sum(nodes_ > 1 ? fabric_.network_spread() : nccl_spread);
    estimate.limit = {slower.drain.link, std::max(inner, outer)};
    return estimate;
  }

 private:
  [[nodiscard]] bool is_rooted() const {
    return call_.kind == Collective::broadcast || call_.kind == Collective::reduce;
  }
  [[nodiscard]] const Gpu& gpu() const { return fabric_.node->gpus[set_.gpus[0]]; }

  [[nodiscard]] Pace inner_pace() const {
    const bool all_pairs = call_.kind == Collective::alltoall;
    std::vector<Flow> flows;
    const std::size_t count = set_.ring.size();
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t ahead = 1; ahead < (all_pairs ? count : 2); ++ahead)
        flows.push_back({End::gpu(set_.ring[i]), End::gpu(set_.ring[(i + ahead) % count]),
                         Bytes{all_pairs ? 1 / (near_ - 1) : 1}});
    }
    if (set_.nvlink == nullptr) {
      // A chain from a root leaves the ring's last link idle.
      if (is_rooted()) flows.pop_back();
      return {drain(*fabric_.graph, flows, fabric_.drains), &costs_.pcie};
    }
    // A pair without a link of its own is forwarded by a third GPU.
    const auto forwarded = !all_pairs ? 0 : std::ranges::count_if(flows, [&](const Flow& flow) {
      return fabric_.graph->route(flow.from, flow.to).kind != RouteKind::nvlink;
    });
    const double crossings = 1 + static_cast<double>(forwarded) / static_cast<double>(flows.size());
    return {{Bytes{crossings} / (set_.cut * set_.nvlink->bandwidth.value()), Resource::node_link,
             &set_.nvlink->bandwidth, set_.nvlink},
            set_.switched ? &costs_.switched : &costs_.direct};
  }

  [[nodiscard]] Pace outer_pace() const {
    const Network& network = *fabric_.network;
    const NodeType& node = *fabric_.node;
    const Channel& channel = network.device.empty() ? network.regimes : network.device;
    const Parameter<ByteRate>& rate = channel.back().bandwidth;
    const double ranks = fabric_.ranks_per_node;
    // A GPU drives one NIC, or its share where there are more of those; groups on a node share
    // them.
    const double streams = ranks * std::max(1.0, node.nics / static_cast<double>(node.gpus.size()));
    const double nics = streams / fabric_.crowding(network, channel, streams) * near_ / ranks;
    const double load = fabric_.congestion(1, call_.kind == Collective::alltoall).load;
    const Pace wire{{Bytes{load} / (nics * rate.value()), Resource::message_bandwidth, &rate},
                    &costs_.network};
    if (!network.device.empty()) return wire;
    std::vector<Flow> flows;
    for (std::size_t rank = 0; rank < fabric_.gpus.gpus.size(); ++rank) {
      const End other = fabric_.nics.empty() ? End{} : End{End::Kind::nic, fabric_.nics[rank]};
      flows.push_back({fabric_.gpu_of(rank), other, Bytes{1 / near_}});
    }
    const Drain to_nics = drain(*fabric_.graph, flows, fabric_.drains);
    return to_nics.time > wire.drain.time ? Pace{to_nics, &costs_.network} : wire;
  }

  const Fabric& fabric_;
  const CollectiveCall& call_;
  const NcclCosts& costs_;
  double ranks_;
  /// The group's ranks on one node, and its nodes.
  double near_;
  double nodes_;
  GpuSet set_;
  Pace inner_;
  Pace outer_;
};

}  // namespace

std::optional<Estimate> nccl_time(const Fabric& fabric, const CollectiveCall& call, Notes* notes) {
  // NCCL takes one rank for each GPU, and has no collective of these kinds.
  if (fabric.model != Model::three_level || std::ssize(fabric.gpus.gpus) != fabric.ranks_per_node ||
      call.kind == Collective::barrier || call.kind == Collective::gather ||
      call.kind == Collective::scatter)
    return std::nullopt;
  const NcclLaw law(fabric, call);
  std::optional<Estimate> best;
  std::pair<Algorithm, Protocol> chosen;
  for (const Scheme& scheme : law.schemes()) {
    if (call.algorithm != Algorithm::automatic && call.algorithm != scheme.algorithm) continue;
    for (const Protocol protocol : all<Protocol>()) {
      if (scheme.simple && protocol != Protocol::simple) continue;
      Estimate estimate = law.time(scheme, protocol);
      if (best && estimate.time >= best->time) continue;
      best = std::move(estimate);
      chosen = {scheme.algorithm, protocol};
    }
  }
  if (best && notes != nullptr) {
    const Seconds latency = best->busy[Resource::message_latency];
    notes->push_back(
        fmt::format("NCCL's {} algorithm in its {} protocol: {} of latency + {} of bytes",
                    name_of(chosen.first), name_of(chosen.second), to_text(latency),
                    to_text(best->time - latency)));
  }
  return best;
}

}  // namespace hetcast
