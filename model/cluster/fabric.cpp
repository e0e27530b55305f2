#include "model/cluster/fabric.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

constexpr double message_spread = 0.15;
/// Added for each doubling of the nodes beyond those measured.
constexpr double extrapolation_spread = 0.03;

const Channel& channel_for(const Messaging& medium, const Round& round, bool on_gpus) {
  if (on_gpus && !round.staged && !medium.device.empty()) return medium.device;
  return round.senders == Round::Senders::all && !medium.exchange.empty() ? medium.exchange
                                                                          : medium.regimes;
}

/// One L, o, g and G for all sizes and all pairs of ranks.
Estimate flat_time(const Fabric& fabric, const Round& round) {
  const Channel& channel =
      fabric.nodes > 1 ? fabric.network->regimes : fabric.node->shared_memory.regimes;
  const Regime& small = channel.front();
  const Regime& large = channel.back();
  Demand demand;
  if (fabric.model == Model::bsp) {
    // A superstep ends in a barrier.
    demand.add(
        Resource::message_latency,
        std::ceil(std::log2(fabric.ranks())) * (small.latency.value() + 2 * small.overhead.value()),
        small.latency);
  } else {
    charge_loggp(demand, small, {.messages = round.messages}, 1,
                 round.senders == Round::Senders::all);
  }
  demand.add(Resource::message_bandwidth, round.messages * round.bytes / large.bandwidth.value(),
             large.bandwidth);
  return demand.sum(message_spread);
}

class RoundLaw {
 public:
  RoundLaw(const Fabric& fabric, const Round& round, Notes* notes)
      : fabric_(fabric), round_(round), notes_(notes), apart_(round.distance * round.group.stride) {
    const double per_node = fabric.ranks_per_node;
    const bool within_nodes =
        fabric.nodes == 1 || std::fmod(per_node, round.group.size * round.group.stride) == 0;
    senders_ =
        round.senders == Round::Senders::all ? per_node : std::min(per_node, round.group.stride);
    if (round.senders == Round::Senders::one) senders_ = 1;
    if (round.senders == Round::Senders::all) {
      leaving_ = within_nodes ? 0 : std::min(per_node, apart_);
    } else {
      leaving_ = within_nodes || apart_ < per_node ? 0 : senders_;
    }
  }

  [[nodiscard]] Estimate time() const {
    if (leaving_ <= 0) return within();
    return leaving_ < senders_ ? overlapped(within(), between()) : between();
  }

 private:
  [[nodiscard]] Estimate within() const {
    const Messaging& memory = fabric_.node->shared_memory;
    const Channel& channel = channel_for(memory, round_, fabric_.on_gpus());
    Demand demand;
    charge_loggp(demand, regime_for(channel, round_.bytes), round_,
                 &channel == &memory.device ? 1 : fabric_.crowding(memory, channel, senders_),
                 round_.senders == Round::Senders::all);
    Estimate message = demand.sum(message_spread);
    if (!fabric_.on_gpus()) return message;
    if (round_.staged) return message += through_host(senders_);
    std::vector<Flow> flows;
    const auto per_node = static_cast<std::size_t>(fabric_.ranks_per_node);
    const auto span = static_cast<std::size_t>(
        std::min(1.0 * fabric_.ranks_per_node, round_.group.size * round_.group.stride));
    const bool both = round_.partners == Round::Partners::both_sides && round_.messages > 1;
    const Bytes sent = round_.messages * round_.bytes / (both ? 2 : 1);
    for (std::size_t rank = 0; rank < static_cast<std::size_t>(senders_ - leaving_); ++rank) {
      const End here = fabric_.gpu_of(rank);
      const End there = fabric_.gpu_of(
          (rank - rank % span + (rank + static_cast<std::size_t>(apart_)) % span) % per_node);
      if (here == there) continue;
      flows.push_back({here, there, sent});
      if (both) flows.push_back({there, here, sent});
    }
    if (flows.empty()) return message;
    const Estimate copies = copy_time(*fabric_.graph, flows, notes_, fabric_.drains);
    return &channel == &memory.device ? overlapped(message, copies) : copies;
  }

  [[nodiscard]] Estimate through_host(double ranks) const {
    const Bytes sent = round_.messages * round_.bytes;
    Estimate both = fabric_.copy(sent, false, static_cast<std::size_t>(ranks));
    return both += fabric_.copy(sent, true, static_cast<std::size_t>(ranks));
  }

  [[nodiscard]] Estimate between() const {
    const Network& network = *fabric_.network;
    const Channel& channel = channel_for(network, round_, fabric_.on_gpus());
    const Congestion congestion = fabric_.congestion(std::ceil(apart_ / fabric_.ranks_per_node),
                                                     round_.partners == Round::Partners::everyone);
    // A node that leaves NICs idle loads the fabric less.
    const double load =
        round_.senders == Round::Senders::all
            ? congestion.load * std::min(1.0, leaving_ / std::max(1, fabric_.node->nics))
            : 1;
    Demand demand;
    charge_loggp(demand, regime_for(channel, round_.bytes), round_,
                 fabric_.crowding(network, channel, leaving_) * std::max(1.0, load),
                 round_.senders == Round::Senders::all);
    if (network.hop_latency.known())
      demand.add(Resource::message_latency, congestion.hops * network.hop_latency.value(),
                 network.hop_latency);
    Estimate message = demand.sum(fabric_.network_spread());
    if (notes_ != nullptr && load > 1)
      notes_->push_back(
          fmt::format("the fabric's busiest link is asked for {:.3g} times its rate", load));
    if (!fabric_.on_gpus() || &channel == &network.device) return message;
    const bool direct = !round_.staged && !fabric_.nics.empty();
    if (notes_ != nullptr)
      notes_->emplace_back(direct ? "between nodes, straight from GPU to NIC"
                                  : "between nodes, staged in the hosts' memory");
    if (!direct) return message += through_host(leaving_);
    std::vector<Flow> flows;
    for (std::size_t rank = 0; rank < static_cast<std::size_t>(leaving_); ++rank) {
      const End nic{End::Kind::nic, fabric_.nics[rank % fabric_.nics.size()]};
      flows.push_back({fabric_.gpu_of(rank), nic, round_.messages * round_.bytes});
      if (round_.senders == Round::Senders::all)
        flows.push_back({nic, fabric_.gpu_of(rank), round_.messages * round_.bytes});
    }
    return overlapped(message, copy_time(*fabric_.graph, flows, nullptr, fabric_.drains));
  }

  const Fabric& fabric_;
  const Round& round_;
  Notes* notes_;
  /// In ranks.
  double apart_;
  /// Of a node's ranks.
  double senders_ = 0;
  double leaving_ = 0;
};

}  // namespace

const Regime& regime_for(const Channel& channel, Bytes bytes) {
  const auto above =
      std::ranges::upper_bound(channel, bytes.si(), {}, [](const Regime& r) { return r.from.si; });
  return above == channel.begin() ? channel.front() : *(above - 1);
}

void charge_loggp(Demand& demand, const Regime& regime, const Round& round, double slowdown,
                  bool receives) {
  const Seconds overhead = regime.overhead.value();
  const Seconds gaps = (round.messages - 1) * std::max(regime.gap.value(), overhead);
  const Seconds on_the_cpu = receives ? 2 * round.messages * overhead : Seconds{};
  demand.add(Resource::message_latency,
             std::max(regime.latency.value() + 2 * overhead + gaps, on_the_cpu), regime.latency);
  demand.add(Resource::message_bandwidth,
             round.messages * slowdown * round.bytes / regime.bandwidth.value(), regime.bandwidth);
}

double Fabric::on_one_node(Group group) const {
  return nodes == 1 ? group.size : std::min(group.size, std::ceil(ranks_per_node / group.stride));
}

Congestion Fabric::congestion(double distance, bool everyone) const {
  if (!topology) return {};
  const Topology::Facts& facts = topology->facts();
  if (scattered)
    return {std::max(1.0, facts.uniform.load * nodes / facts.endpoints), facts.uniform.hops};
  Congestion met = topology->shift(everyone ? std::ceil(nodes / 2.0) : distance, nodes);
  if (everyone)
    met = {std::min(met.load, facts.uniform.load), std::min(met.hops, facts.uniform.hops)};
  // Adaptive routing is never worse than a detour through a random switch.
  if (facts.choice == Topology::Choice::detour)
    met.load = std::min(met.load, 2 * facts.uniform.load);
  met.load = std::max(1.0, met.load);
  return met;
}

double Fabric::crowding(const Messaging& medium, const Channel& channel, double senders) const {
  if (senders <= 1) return 1;
  if (medium.all_ranks.known())
    return std::max(1.0, senders * (channel.back().bandwidth.value() / medium.all_ranks.value()));
  return &medium == network ? std::max(1.0, senders / std::max(1, node->nics)) : 1;
}

double Fabric::network_spread() const {
  return message_spread +
         extrapolation_spread *
             std::max(0.0, std::log2(nodes / std::max(2.0, 1.0 * network->measured_nodes)));
}

Estimate Fabric::time(const Round& round, Notes* notes) const {
  return model == Model::three_level ? RoundLaw(*this, round, notes).time()
                                     : flat_time(*this, round);
}

Estimate Fabric::copy(Bytes bytes, bool upload, std::size_t ranks) const {
  std::vector<Flow> flows;
  for (std::size_t rank = 0; rank < std::min(ranks, gpus.gpus.size()); ++rank) {
    const Bytes each =
        bytes * std::ceil(static_cast<double>(ranks) / static_cast<double>(gpus.gpus.size()));
    flows.push_back(upload ? Flow{{}, gpu_of(rank), each} : Flow{gpu_of(rank), {}, each});
  }
  return copy_time(*graph, flows, nullptr, drains);
}

std::vector<std::size_t> choose_nics(const NodeGraph& graph, const std::vector<std::size_t>& gpus) {
  std::vector<std::size_t> chosen;
  for (const std::size_t gpu : gpus) {
    std::vector<std::tuple<bool, std::ptrdiff_t, std::size_t, std::size_t>> offers;
    for (std::size_t nic = 0; nic < static_cast<std::size_t>(graph.node().nics); ++nic) {
      if (!graph.reaches_host({End::Kind::nic, nic})) continue;
      const Route route = graph.route(End::gpu(gpu), {End::Kind::nic, nic});
      if (route.kind != RouteKind::staged)
        offers.emplace_back(route.kind != RouteKind::one_switch, std::ranges::count(chosen, nic),
                            route.hops.size(), nic);
    }
    if (offers.empty()) return {};
    chosen.push_back(std::get<3>(std::ranges::min(offers)));
  }
  return chosen;
}

}  // namespace hetcast
