#include "model/node/route.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <map>

#include "model/text.hpp"

namespace hetcast {
namespace {

struct Edge {
  Hop hop;
  double cost;
};

using Graph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Edge>;

}  // namespace

Seconds Route::latency() const {
  Seconds total;
  for (const Hop& hop : hops) total += hop.link->latency.value();
  return reads ? 2 * total : total;
}

ByteRate Route::bandwidth() const {
  ByteRate least = hops.front().link->rate(hops.front().forward).value();
  for (const Hop& hop : hops) least = std::min(least, hop.link->rate(hop.forward).value());
  return least;
}

NodeGraph::NodeGraph(const NodeType& node)
    : node_(node), detours_(node.gpus.size() * node.gpus.size()) {
  std::map<std::string, std::size_t> numbers;
  const std::vector<std::string> names = endpoints(node);
  for (std::size_t i = 0; i < names.size(); ++i) numbers.emplace(names[i], i);
  const auto sockets = static_cast<std::size_t>(node.cpu.sockets);
  const std::size_t ends = names.size() - node.switches.size();
  // Paths leave a GPU or a NIC from a twin that nothing enters, so none passes through it.
  const auto exit_of = [&](std::size_t vertex) {
    return vertex >= sockets && vertex < ends ? names.size() + vertex : vertex;
  };
  Graph graph(names.size() + ends);
  for (const Link& link : node.links) {
    const std::size_t from = numbers.at(link.from);
    const std::size_t to = numbers.at(link.to);
    // A link between two GPUs stands for their whole route, however slow.
    const bool own = is_gpu(link.from) && is_gpu(link.to);
    const double cost = (own ? 1e-6 : 1) / link.bandwidth.si;
    boost::add_edge(exit_of(from), to, Edge{{&link, true}, cost}, graph);
    boost::add_edge(exit_of(to), from, Edge{{&link, false}, cost}, graph);
  }
  for (std::size_t source = 0; source < ends; ++source) {
    std::vector<double> costs(boost::num_vertices(graph));
    std::vector<Graph::edge_descriptor> last(costs.size());
    boost::dijkstra_shortest_paths_no_color_map(
        graph, exit_of(source),
        boost::weight_map(boost::get(&Edge::cost, graph))
            .distance_map(costs.data())
            .visitor(boost::make_dijkstra_visitor(
                boost::record_edge_predecessors(last.data(), boost::on_edge_relaxed()))));
    std::vector<Arrival>& row = arrivals_.emplace_back(names.size());
    for (std::size_t to = 0; to < names.size(); ++to) {
      if (to != source && costs[to] < std::numeric_limits<double>::max())
        row[to] = {graph[last[to]].hop, boost::source(last[to], graph) % names.size(), costs[to]};
    }
  }
  for (const Transfer& pair : node.transfers.pairs) {
    if (!pair.detour.empty() && is_gpu(pair.from) && is_gpu(pair.to))
      detours_[(numbers.at(pair.from) - sockets) * node.gpus.size() + numbers.at(pair.to) -
               sockets] = true;
  }
}

std::size_t NodeGraph::vertex(End end) const {
  const auto sockets = static_cast<std::size_t>(node_.cpu.sockets);
  const auto number = [&](std::size_t first, std::size_t count, std::string_view noun) {
    if (end.number >= count)
      refuse("the node has no {}; it has {}, counted from 0", end.name(),
             counted(static_cast<double>(count), noun));
    return first + end.number;
  };
  if (end.kind == End::Kind::cpu) return number(0, sockets, "socket");
  if (end.kind == End::Kind::gpu) return number(sockets, node_.gpus.size(), "GPU");
  return number(sockets + node_.gpus.size(), static_cast<std::size_t>(node_.nics), "NIC");
}

std::optional<std::size_t> NodeGraph::nearest_socket(std::size_t device) const {
  std::optional<std::size_t> nearest;
  const std::vector<Arrival>& row = arrivals_[device];
  for (std::size_t socket = 0; socket < static_cast<std::size_t>(node_.cpu.sockets); ++socket) {
    if (row[socket].hop.link != nullptr && (!nearest || row[socket].cost < row[*nearest].cost))
      nearest = socket;
  }
  return nearest;
}

bool NodeGraph::reaches_host(End device) const {
  return nearest_socket(vertex(device)).has_value();
}

std::vector<Hop> NodeGraph::hops(std::size_t from, std::size_t to) const {
  std::vector<Hop> path;
  for (; to != from && arrivals_[from][to].hop.link != nullptr; to = arrivals_[from][to].previous)
    path.push_back(arrivals_[from][to].hop);
  std::ranges::reverse(path);
  return path;
}

RouteKind NodeGraph::kind_of(const std::vector<Hop>& hops) {
  const auto sockets = std::ranges::count_if(
      hops, [](const Hop& hop) { return is_socket(hop.forward ? hop.link->to : hop.link->from); });
  if (sockets > 0) return sockets > 1 ? RouteKind::across_sockets : RouteKind::through_root;
  return hops.front().link->kind == LinkKind::pcie ? RouteKind::one_switch : RouteKind::nvlink;
}

bool NodeGraph::allows(RouteKind kind, End from, End to) const {
  const bool peers = from.kind == End::Kind::gpu && to.kind == End::Kind::gpu;
  if (peers && detours_[from.number * node_.gpus.size() + to.number]) return false;
  if (kind == RouteKind::nvlink) return true;
  for (const End& end : {from, to}) {
    if (end.kind == End::Kind::gpu && node_.gpus[end.number].stages_peer_copies) return false;
  }
  return node_.peer_access == PeerAccess::all ||
         (node_.peer_access == PeerAccess::socket && kind != RouteKind::across_sockets) ||
         (node_.peer_access == PeerAccess::one_switch && kind == RouteKind::one_switch);
}

Route NodeGraph::route(End from, End to) const {
  const auto in_memory = [](End end) {
    return end.kind == End::Kind::host || end.kind == End::Kind::cpu;
  };
  if (from == to || (in_memory(from) && in_memory(to) &&
                     (from.kind == End::Kind::host || to.kind == End::Kind::host)))
    refuse("a copy from {} to {} crosses no link; name two different ends", from.name(), to.name());
  const auto locate = [&](End end, End other) {
    return end.kind == End::Kind::host ? nearest_socket(vertex(other)) : vertex(end);
  };
  const std::optional<std::size_t> start = locate(from, to);
  const std::optional<std::size_t> finish = locate(to, from);
  if (start && finish) {
    Route route{.hops = hops(*start, *finish)};
    if (!route.hops.empty() && (in_memory(from) || in_memory(to))) {
      route.memory = in_memory(from) ? start : finish;
      route.reads = in_memory(from);
      return route;
    }
    if (!route.hops.empty()) {
      route.kind = kind_of(route.hops);
      if (allows(route.kind, from, to)) return route;
    }
    const std::optional<std::size_t> near = nearest_socket(*start);
    const std::optional<std::size_t> far = nearest_socket(*finish);
    if (near && far && !in_memory(from) && !in_memory(to)) {
      route = {RouteKind::staged, hops(*start, *near), near};
      // Sockets always reach each other's memory, even where the file leaves their link out.
      std::vector<Hop> upload = hops(*near, *finish);
      if (upload.empty()) upload = hops(*far, *finish);
      route.hops.insert(route.hops.end(), upload.begin(), upload.end());
      return route;
    }
  }
  refuse("no route leads from {} to {}; add the missing entry to the node's \"links\"", from.name(),
         to.name());
}

}  // namespace hetcast
