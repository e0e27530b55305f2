#include "model/node/timed_copies.hpp"

#include <algorithm>

#include "model/node/sharing.hpp"
#include "model/statistics.hpp"

namespace hetcast {
namespace {

bool is_measured(const Provenance& figure) {
  return figure.origin == Origin::measured || figure.origin == Origin::noisy;
}

bool is_open(const Provenance& figure) {
  return figure.origin == Origin::datasheet || figure.origin == Origin::assumed;
}

End gpu_of(const std::string& name) { return End::gpu(std::stoul(name.substr(3))); }

Link& link_of(NodeType& node, const Hop& hop) {
  return node.links[static_cast<std::size_t>(hop.link - node.links.data())];
}

void set_rate(Link& link, bool forward, const Transfer& pair) {
  if (!link.reverse_bandwidth.known()) link.reverse_bandwidth = link.bandwidth;
  Parameter<ByteRate>& rate = forward ? link.bandwidth : link.reverse_bandwidth;
  rate = {pair.bandwidth(), pair.time};
  if (pair.duplex.known())
    link.duplex = {std::min(1.0, pair.duplex.si / (link.bandwidth.si + link.reverse_bandwidth.si)),
                   pair.duplex};
}

/// The values that single pairs show for one figure. Their median replaces it.
template <class Q>
struct Votes {
  std::vector<double> values;

  void add(Q value) { values.push_back(std::max(0.0, in_base_units(value))); }
  void decide(Parameter<Q>& figure) const {
    if (!values.empty() && (!figure.known() || is_measured(figure)))
      figure = {Q{median(values)}, {Origin::measured, 0.05}};
  }
};

/// A slow copy is put down to the GPU's own link, and a fast one proves every link.
void set_host_route(NodeType& node, const Route& route, const Transfer& pair, bool upload) {
  for (const Hop& hop : route.hops) {
    const Parameter<ByteRate>& rate = hop.link->rate(hop.forward);
    const bool own = &hop == (upload ? &route.hops.back() : &route.hops.front());
    if (rate.value() < pair.bandwidth() ? rate.origin != Origin::fitted : own && is_open(rate))
      set_rate(link_of(node, hop), hop.forward, pair);
  }
}

std::vector<const Transfer*> peer_copies(const NodeType& node) {
  std::vector<const Transfer*> pairs;
  for (const Transfer& pair : node.transfers.pairs) {
    if (pair.time.known() && pair.from != pair.to && is_gpu(pair.from) && is_gpu(pair.to))
      pairs.push_back(&pair);
  }
  return pairs;
}

void add_own_link(NodeType& node, const Transfer& pair, LinkKind kind) {
  const auto joins = [&](const Link& link) { return link.from == pair.to && link.to == pair.from; };
  if (const auto back = std::ranges::find_if(node.links, joins); back != node.links.end()) {
    set_rate(*back, false, pair);
    return;
  }
  node.links.push_back({.from = pair.from,
                        .to = pair.to,
                        .kind = kind,
                        .bandwidth = {pair.bandwidth(), pair.time},
                        .latency = usual_link_latency()});
}

void add_missing_nvlinks(NodeType& node) {
  std::vector<const Transfer*> fast;
  const NodeGraph graph(node);
  for (const Transfer* pair : peer_copies(node)) {
    const Route route = graph.route(gpu_of(pair->from), gpu_of(pair->to));
    if (pair->detour.empty() && route.kind != RouteKind::nvlink &&
        pair->bandwidth() > alike_rates * alike_rates * route.bandwidth())
      fast.push_back(pair);
  }
  if (fast.empty()) return;
  const auto others = static_cast<double>(node.gpus.size() - 1);
  const auto [slowest, fastest] = std::ranges::minmax(fast, {}, &Transfer::bandwidth);
  const Parameter<ByteRate>& all_links = node.gpus[0].peer_bandwidth;
  // No GPU has had more than about 200 GB/s to each of three or more others.
  const bool too_few_links = all_links.known()
                                 ? others * slowest->bandwidth() > alike_rates * all_links.value()
                                 : others * slowest->bandwidth() > 500 * gigabyte_per_second;
  if (others < 2 || static_cast<double>(fast.size()) < others * (others + 1) || !too_few_links ||
      fastest->bandwidth() > alike_rates * slowest->bandwidth()) {
    for (const Transfer* pair : fast) add_own_link(node, *pair, LinkKind::nvlink);
    return;
  }
  if (!std::ranges::contains(node.switches, "nvswitch")) node.switches.emplace_back("nvswitch");
  for (std::size_t gpu = 0; gpu < node.gpus.size(); ++gpu)
    node.links.push_back(
        peer_link("nvswitch", gpu_name(gpu), {fastest->bandwidth(), from(Origin::assumed)}));
}

}  // namespace

const Transfer* best_host_copy(const NodeType& node, const std::string& gpu, bool upload) {
  const Transfer* best = nullptr;
  for (const Transfer& pair : node.transfers.pairs) {
    const bool matches =
        (upload ? pair.to : pair.from) == gpu && is_socket(upload ? pair.from : pair.to);
    if (matches && pair.time.known() && (best == nullptr || pair.bandwidth() > best->bandwidth()))
      best = &pair;
  }
  return best;
}

void apply_host_copies(NodeType& node) {
  if (node.transfers.pairs.empty()) return;
  const NodeGraph graph(node);
  Votes<Seconds> startup;
  Votes<Seconds> pageable_startup;
  for (const bool upload : {true, false}) {
    Votes<ByteRate> pageable;
    for (std::size_t gpu = 0; gpu < node.gpus.size(); ++gpu) {
      const Transfer* pair = best_host_copy(node, gpu_name(gpu), upload);
      if (pair == nullptr || !graph.reaches_host(End::gpu(gpu))) continue;
      const Route route = upload ? graph.route({}, End::gpu(gpu)) : graph.route(End::gpu(gpu), {});
      set_host_route(node, route, *pair, upload);
      if (pair->latency() > Seconds{}) startup.add(pair->latency() - route.latency());
      if (pair->pageable_time.points.empty()) continue;
      const Transfer paged{.time = pair->pageable_time};
      pageable.add(paged.bandwidth());
      pageable_startup.add(paged.latency() - route.latency());
    }
    pageable.decide(upload ? node.copies.pageable_upload : node.copies.pageable_download);
  }
  startup.decide(node.copies.host_startup);
  pageable_startup.decide(node.copies.pageable_startup);
}

void apply_peer_copies(NodeType& node) {
  if (peer_copies(node).empty()) return;
  add_missing_nvlinks(node);
  const NodeGraph graph(node);
  EnumArray<RouteKind, Votes<double>> shares;
  Votes<Seconds> direct_startup;
  Votes<Seconds> staged_startup;
  std::vector<std::pair<const Transfer*, Route>> over_pcie;
  for (const Transfer* pair : peer_copies(node)) {
    const Route route = graph.route(gpu_of(pair->from), gpu_of(pair->to));
    if (pair->latency() > Seconds{})
      (route.kind == RouteKind::staged ? staged_startup : direct_startup)
          .add(pair->latency() - route.latency());
    if (route.kind != RouteKind::nvlink) {
      shares[route.kind].add(std::min(1.0, pair->bandwidth() / route.bandwidth()));
      over_pcie.emplace_back(pair, route);
      continue;
    }
    for (const Hop& hop : route.hops) {
      if (is_open(hop.link->rate(hop.forward))) set_rate(link_of(node, hop), hop.forward, *pair);
    }
  }
  direct_startup.decide(node.copies.peer_startup);
  staged_startup.decide(node.copies.staged_startup);
  shares[RouteKind::staged].decide(node.copies.staged);
  shares[RouteKind::through_root].decide(node.copies.through_root);
  shares[RouteKind::across_sockets].decide(node.copies.across_sockets);
  EnumArray<RouteKind, double> usual{};
  usual[RouteKind::one_switch] = 1;
  std::erase_if(over_pcie, [&](const auto& entry) {
    const auto& [pair, route] = entry;
    if (usual[route.kind] == 0) usual[route.kind] = median(shares[route.kind].values);
    const double ratio = pair->bandwidth() / (usual[route.kind] * route.bandwidth());
    return route.kind == RouteKind::staged || route.hops.size() == 1 ||
           (ratio < alike_rates && ratio > 1 / alike_rates);
  });
  for (const auto& [pair, route] : over_pcie) add_own_link(node, *pair, LinkKind::pcie);
}

}  // namespace hetcast
