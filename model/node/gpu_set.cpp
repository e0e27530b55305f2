#include "model/node/gpu_set.hpp"

#include <algorithm>
// GCC warns of a variable inside the minimum cut of later versions of Boost.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/stoer_wagner_min_cut.hpp>
#include <map>
#include <numeric>

namespace hetcast {
namespace {

/// Bandwidth first; among equals, fewer links and no staging.
double closeness(const NodeGraph& graph, std::size_t a, std::size_t b) {
  if (a == b || !graph.reaches_host(End::gpu(a)) || !graph.reaches_host(End::gpu(b))) return 0;
  const Route route = graph.route(End::gpu(a), End::gpu(b));
  return route.bandwidth().si() * (route.kind == RouteKind::staged ? 0.8 : 1) *
         (1 - 0.01 * static_cast<double>(route.hops.size()));
}

void find_cut(GpuSet& set, const NodeType& node) {
  std::map<std::string, std::size_t> vertices;
  for (const std::size_t gpu : set.gpus) vertices.emplace(gpu_name(gpu), vertices.size());
  const auto is_used_gpu = [&](const std::string& name) {
    return is_gpu(name) && vertices.contains(name);
  };
  for (const Link& link : node.links) {
    for (const auto& [near, far] :
         {std::pair{&link.from, &link.to}, std::pair{&link.to, &link.from}}) {
      if (link.kind == LinkKind::nvlink && is_used_gpu(*near) &&
          std::ranges::contains(node.switches, *far))
        vertices.emplace(*far, vertices.size());
    }
  }
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                        boost::property<boost::edge_weight_t, double>>
      graph(vertices.size());
  const Link* narrowest = nullptr;
  for (const Link& link : node.links) {
    if (link.kind != LinkKind::nvlink || !vertices.contains(link.from) ||
        !vertices.contains(link.to))
      continue;
    boost::add_edge(vertices[link.from], vertices[link.to], link.bandwidth.si, graph);
    if (narrowest == nullptr || link.bandwidth.si < narrowest->bandwidth.si) narrowest = &link;
  }
  if (narrowest == nullptr) return;
  set.cut = boost::stoer_wagner_min_cut(graph, boost::get(boost::edge_weight, graph)) /
            narrowest->bandwidth.si;
  set.nvlink = set.cut > 0 ? narrowest : nullptr;
  set.switched = set.cut > 0 && vertices.size() > set.gpus.size();
}

}  // namespace

GpuSet describe_gpus(const NodeGraph& graph, std::vector<std::size_t> gpus) {
  std::ranges::sort(gpus);
  GpuSet set{gpus, gpus};
  if (gpus.size() < 2) return set;
  for (auto next = set.ring.begin() + 1; next != set.ring.end(); ++next) {
    const auto nearest = std::ranges::max_element(next, set.ring.end(), {}, [&](std::size_t gpu) {
      return closeness(graph, *(next - 1), gpu);
    });
    std::rotate(next, nearest, nearest + 1);
  }
  find_cut(set, graph.node());
  return set;
}

GpuSet best_connected(const NodeGraph& graph, std::size_t count) {
  const std::size_t installed = graph.node().gpus.size();
  std::vector<std::size_t> best(count);
  std::ranges::iota(best, 0);
  if (count == 1 || count == installed) return describe_gpus(graph, best);
  std::vector<double> pairs;
  for (std::size_t i = 0; i < installed * installed; ++i)
    pairs.push_back(closeness(graph, i / installed, i % installed));
  double best_total = 0;
  for (std::size_t start = 0; start < installed; ++start) {
    std::vector<std::size_t> chosen;
    std::vector<double> gains(installed);
    double total = 0;
    for (std::size_t next = start; chosen.size() < count;
         next = static_cast<std::size_t>(std::ranges::max_element(gains) - gains.begin())) {
      chosen.push_back(next);
      total += gains[next];
      gains[next] = -1e300;
      for (std::size_t other = 0; other < installed; ++other)
        gains[other] += pairs[next * installed + other];
    }
    // Measured rates differ a little by chance.
    if (total > best_total * 1.003) {
      best = chosen;
      best_total = total;
    }
  }
  return describe_gpus(graph, best);
}

}  // namespace hetcast
