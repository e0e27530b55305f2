#include "model/node/sharing.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr double copy_spread = 0.04;

const Parameter<double>* efficiency_of(const Route& route, const CopyCosts& costs) {
  const RouteKind kind = route.kind;
  if (kind == RouteKind::staged) return &costs.staged;
  if (kind == RouteKind::across_sockets ||
      std::ranges::contains(route.hops, LinkKind::socket,
                            [](const Hop& hop) { return hop.link->kind; }))
    return &costs.across_sockets;
  return kind == RouteKind::through_root ? &costs.through_root : nullptr;
}

const Parameter<Seconds>& startup_of(RouteKind kind, bool pinned, const CopyCosts& costs) {
  if (kind == RouteKind::host) return pinned ? costs.host_startup : costs.pageable_startup;
  return kind == RouteKind::staged ? costs.staged_startup : costs.peer_startup;
}

/// Something that flows share. Each takes `share` of it for every byte a second.
struct Limit {
  struct Use {
    std::size_t flow;
    double share;
  };

  Resource resource;
  const Provenance* source;
  const Link* link;
  std::vector<Use> uses;
};

class Limits {
 public:
  Limits(const NodeGraph& graph, std::span<const Flow> flows) : node_(graph.node()) {
    for (std::size_t i = 0; i < flows.size(); ++i)
      add_flow(i, flows[i], graph.route(flows[i].from, flows[i].to));
  }

  /// Progressive filling. A flow that is not `active` gets no rate and no limit.
  [[nodiscard]] std::vector<std::pair<double, const Limit*>> fill(std::vector<bool> active) const {
    std::vector<std::pair<double, const Limit*>> rates(active.size());
    std::vector<double> levels(limits_.size());
    for (auto left = std::ranges::count(active, true); left > 0;) {
      for (std::size_t i = 0; i < limits_.size(); ++i) {
        double free = 1;
        double rising = 0;
        for (const auto [flow, share] : limits_[i].uses) {
          free -= share * rates[flow].first;
          rising += active[flow] ? share : 0;
        }
        levels[i] = rising > 0 ? free / rising : HUGE_VAL;
      }
      const double level = std::ranges::min(levels);
      for (std::size_t i = 0; i < limits_.size(); ++i) {
        if (levels[i] > level * (1 + 1e-9)) continue;
        for (const Limit::Use& use : limits_[i].uses) {
          if (!active[use.flow]) continue;
          active[use.flow] = false;
          rates[use.flow] = {level, &limits_[i]};
          --left;
        }
      }
    }
    return rates;
  }

 private:
  enum class Kind { forward, backward, both, memory, engines, pageable };

  void use(Kind kind, std::size_t number, const Limit& limit, std::size_t flow, ByteRate capacity) {
    const auto [entry, is_new] = positions_.try_emplace({kind, number}, limits_.size());
    if (is_new) limits_.push_back(limit);
    limits_[entry->second].uses.push_back({flow, 1 / capacity.si()});
  }

  void add_flow(std::size_t i, const Flow& flow, const Route& route) {
    const Parameter<double>* efficiency = efficiency_of(route, node_.copies);
    const double share = efficiency != nullptr ? efficiency->value() : 1;
    for (const auto [link, forward] : route.hops) {
      const auto number = static_cast<std::size_t>(link - node_.links.data());
      const Parameter<ByteRate>& rate = link->rate(forward);
      use(forward ? Kind::forward : Kind::backward, number, {Resource::node_link, &rate, link}, i,
          share * rate.value());
      if (link->duplex.known()) {
        use(Kind::both, number, {Resource::node_link, &link->duplex, link}, i,
            2 * std::max(0.5, link->duplex.value()) * share * rate.value());
      }
    }
    // The cores of a part of a node, or of one whose copies were timed, do not show what its memory
    // gives a copy engine; and one copy alone always fills its link.
    if (route.memory && !node_.cpu.partial && !node_.transfers.all_uploads.known()) {
      const auto& load = node_.cpu.memory.bandwidth[Mix::load];
      const ByteRate memory = load.at(node_.cpu.cores()) / node_.cpu.sockets /
                              (route.kind == RouteKind::staged ? 2 : 1);
      use(Kind::memory, *route.memory, {Resource::memory, &load, nullptr}, i,
          std::max(memory, route.bandwidth()));
    }
    const bool upload = flow.to.kind == End::Kind::gpu;
    if (route.kind != RouteKind::host || (!upload && flow.from.kind != End::Kind::gpu)) return;
    const std::size_t gpu = upload ? flow.to.number : flow.from.number;
    use(Kind::engines, gpu, {Resource::node_link, &route.hops[0].link->bandwidth, nullptr}, i,
        node_.gpus[gpu].copy_engines * route.bandwidth());
    if (flow.pinned) return;
    const Parameter<ByteRate>& rate =
        upload ? node_.copies.pageable_upload : node_.copies.pageable_download;
    use(Kind::pageable, gpu, {Resource::memory, &rate, nullptr}, i, rate.value());
  }

  const NodeType& node_;
  std::vector<Limit> limits_;
  std::map<std::pair<Kind, std::size_t>, std::size_t> positions_;
};

std::string limit_note(const Drain& drained, const Flow& last, RouteKind kind) {
  std::string limit =
      drained.link != nullptr ? "the link " + link_label(*drained.link) : "the GPU's copy engines";
  if (drained.resource == Resource::memory)
    limit = last.pinned ? "the host's memory" : "the driver's copy of pageable memory";
  if (drained.link != nullptr && drained.source == &drained.link->duplex)
    limit += ", busy both ways";
  return fmt::format(
      "{} to {}{}: limited by {}{}", last.from.name(), last.to.name(),
      kind == RouteKind::host ? "" : fmt::format(", {}", name_of(kind)), limit,
      drained.sharers > 1 ? fmt::format(", which {} transfers share", drained.sharers) : "");
}

Drain find_drain(const NodeGraph& graph, std::span<const Flow> flows) {
  const Limits limits(graph, flows);
  std::vector<bool> active(flows.size(), true);
  std::vector<double> left(flows.size());
  std::ranges::transform(flows, left.begin(), [](const Flow& flow) { return flow.bytes.si(); });
  // Each flow's limit in its longest stretch at one rate.
  std::vector<std::pair<double, const Limit*>> longest(flows.size(), {-1, nullptr});
  Drain drained;
  while (std::ranges::contains(active, true)) {
    const auto rates = limits.fill(active);
    double stretch = HUGE_VAL;
    for (std::size_t i = 0; i < flows.size(); ++i)
      stretch = active[i] ? std::min(stretch, left[i] / rates[i].first) : stretch;
    drained.time += Seconds{stretch};
    for (std::size_t i = flows.size(); i-- > 0;) {
      if (!active[i]) continue;
      if (stretch > longest[i].first) longest[i] = {stretch, rates[i].second};
      left[i] -= stretch * rates[i].first;
      active[i] = left[i] > 1e-9 * flows[i].bytes.si();
      drained.last_flow = i;
    }
  }
  const Limit& limit = *longest.at(drained.last_flow).second;
  return {drained.time, limit.resource,    limit.source,
          limit.link,   limit.uses.size(), drained.last_flow};
}

}  // namespace

std::vector<ByteRate> fair_rates(const NodeGraph& graph, std::span<const Flow> flows) {
  std::vector<ByteRate> rates;
  for (const auto& [rate, limit] : Limits(graph, flows).fill(std::vector<bool>(flows.size(), true)))
    rates.emplace_back(rate);
  return rates;
}

Drain drain(const NodeGraph& graph, std::span<const Flow> flows, KnownDrains* known) {
  constexpr std::size_t most_known = 64;
  if (known == nullptr || flows[0].bytes <= Bytes{}) return find_drain(graph, flows);
  for (const auto& [earlier, drained] : *known) {
    const double scale = flows[0].bytes / earlier[0].bytes;
    const auto alike = [&](const Flow& now, const Flow& before) {
      return now.from == before.from && now.to == before.to && now.pinned == before.pinned &&
             std::abs((now.bytes - scale * before.bytes).si()) <= 1e-12 * now.bytes.si();
    };
    if (!std::ranges::equal(flows, earlier, alike)) continue;
    Drain scaled = drained;
    scaled.time *= scale;
    return scaled;
  }
  const Drain drained = find_drain(graph, flows);
  if (known->size() < most_known)
    known->emplace_back(std::vector(flows.begin(), flows.end()), drained);
  return drained;
}

Seconds copy_latency(const NodeGraph& graph, const Flow& flow) {
  const Route route = graph.route(flow.from, flow.to);
  return startup_of(route.kind, flow.pinned, graph.node().copies).value() + route.latency();
}

Estimate copy_time(const NodeGraph& graph, std::span<const Flow> flows, Notes* notes,
                   KnownDrains* known) {
  const Drain drained = drain(graph, flows, known);
  const Flow& last = flows[drained.last_flow];
  const Route route = graph.route(last.from, last.to);
  const CopyCosts& costs = graph.node().copies;
  Demand demand;
  demand.add(drained.resource, drained.time, *drained.source);
  if (const Provenance* efficiency = efficiency_of(route, costs))
    demand.also_uses(drained.resource, *efficiency);
  demand.add(Resource::copy_latency, copy_latency(graph, last),
             startup_of(route.kind, last.pinned, costs));
  Estimate estimate = demand.sum(copy_spread);
  estimate.limit = {drained.link, drained.time};
  if (notes != nullptr) notes->push_back(limit_note(drained, last, route.kind));
  return estimate;
}

std::vector<std::vector<std::optional<PeerCopy>>> peer_matrix(const NodeType& node) {
  const NodeGraph graph(node);
  const std::size_t gpus = node.gpus.size();
  std::vector matrix(gpus, std::vector<std::optional<PeerCopy>>(gpus));
  for (std::size_t i = 0; i < gpus * gpus; ++i) {
    const Flow flow{End::gpu(i / gpus), End::gpu(i % gpus)};
    if (flow.from == flow.to || !graph.reaches_host(flow.from) || !graph.reaches_host(flow.to))
      continue;
    matrix[i / gpus][i % gpus] = {fair_rates(graph, {&flow, 1})[0], copy_latency(graph, flow),
                                  graph.route(flow.from, flow.to).kind == RouteKind::staged};
  }
  return matrix;
}

std::string link_label(const Link& link) {
  return fmt::format("{} - {} ({}, {})", link.from, link.to, name_of(link.kind),
                     to_text(link.bandwidth.value()));
}

}  // namespace hetcast
