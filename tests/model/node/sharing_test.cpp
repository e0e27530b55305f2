#include "model/node/sharing.hpp"

#include <random>

#include "api/hetcast.hpp"
#include "model/node/gpu_set.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

NodeType switched_node(const std::string& more = "", const std::string& uplink = "") {
  return machine_from(std::string(round_machine) + R"(
    gpus: [{model: v100-pcie, count: 4}]
    switches: [gpu-switch]
    copies: {host_startup: 1 us, staged: 0.5, pageable_upload: 3 GB/s}
    links:
      - {from: gpu-switch, to: [gpu0, gpu1, gpu2], bandwidth: 16 GB/s, latency: 2 us}
      - {from: cpu0, to: gpu-switch, bandwidth: 12 GB/s, reverse_bandwidth: 10 GB/s, latency: 1 us)" +
                      uplink + "}\n    " + more)
      .nodes[0];
}

std::vector<double> gigabytes(const NodeType& node, const std::vector<Flow>& flows) {
  std::vector<double> rates;
  for (const ByteRate rate : fair_rates(NodeGraph(node), flows))
    rates.push_back(std::round(rate.si() / 1e7) / 100);
  return rates;
}

constexpr End host{};
End card(std::size_t number) { return End::gpu(number); }

TEST_CASE("flows share the links that they cross, each in its own direction") {
  const NodeType node = switched_node();
  CHECK(gigabytes(node, {{host, card(0)}}) == std::vector{12.0});
  CHECK(gigabytes(node, {{card(1), host}}) == std::vector{10.0});
  // The host's memory gives 16 in all.
  CHECK(gigabytes(node, {{host, card(0)}, {card(1), host}}) == std::vector{8.0, 8.0});
  CHECK(gigabytes(node, {{host, card(0)}, {host, card(1)}, {host, card(2)}}) ==
        std::vector{4.0, 4.0, 4.0});
  CHECK(gigabytes(node, {{card(0), card(1)}, {card(1), card(0)}}) == std::vector{16.0, 16.0});
  // The uplink holds two uploads to 6 each, which leaves the peer copy 10 of gpu0's 16.
  CHECK(gigabytes(node, {{host, card(0)}, {host, card(1)}, {card(2), card(0)}}) ==
        std::vector{6.0, 6.0, 10.0});
}

TEST_CASE("a flow speeds up when another ends") {
  const NodeType node = switched_node();
  // 6 GB each in the first second, and then 6 GB at 12 GB/s.
  const std::vector<Flow> flows{{host, card(0), Bytes{6e9}}, {host, card(1), Bytes{12e9}}};
  const Drain drained = drain(NodeGraph(node), flows);
  CHECK(drained.time.si() == near(1.5));
  CHECK(drained.link->from == "cpu0");
  // An upload is a read, whose request crosses the links too.
  CHECK(copy_latency(NodeGraph(node), flows[0]).si() == near(1e-6 + 2 * 3e-6));
}

TEST_CASE("both directions at once, one copy engine, staging and pageable memory each cost rate") {
  // r / 12 + r / 10 = 2 x 0.55, and then 1.
  const std::vector<Flow> both{{host, card(0)}, {card(0), host}};
  CHECK(gigabytes(switched_node("", ", duplex: 0.55"), both) == std::vector{6.0, 6.0});
  NodeType one_engine = switched_node();
  one_engine.gpus[0].copy_engines = 1;
  CHECK(gigabytes(one_engine, both) == std::vector{5.45, 5.45});
  CHECK(gigabytes(switched_node("peer_access: none"), {{card(0), card(1)}}) == std::vector{5.0});
  CHECK(gigabytes(switched_node(), {{host, card(0), Bytes{1}, false}}) == std::vector{3.0});
}

TEST_CASE("a GPU without a route is an error") {
  CHECK(has(refusal([] { gigabytes(switched_node(), {{host, card(3)}}); }),
            "no route leads from host to gpu3"));
  CHECK(has(refusal([] { gigabytes(switched_node(), {{card(0), card(4)}}); }),
            "the node has no gpu4"));
}

TEST_CASE("no link is overfilled, and no flow could go faster alone") {
  const NodeType node = load_machine({.machine = "dgx-1v"}).nodes[0];
  const NodeGraph graph(node);
  std::mt19937 random(1);
  for (int turn = 0; turn < 50; ++turn) {
    std::vector<Flow> flows;
    for (int i = 0; i < 12; ++i) {
      const std::size_t from = random() % 8;
      flows.push_back({card(from), random() % 3 == 0 ? host : card((from + 1 + random() % 7) % 8)});
    }
    const std::vector<ByteRate> rates = fair_rates(graph, flows);
    std::map<std::pair<const Link*, bool>, double> used;
    for (std::size_t i = 0; i < flows.size(); ++i) {
      CHECK(rates[i].si() <= 1.000001 * fair_rates(graph, {&flows[i], 1})[0].si());
      for (const auto [link, forward] : graph.route(flows[i].from, flows[i].to).hops)
        used[{link, forward}] += rates[i] / link->rate(forward).value();
    }
    for (const auto& [direction, share] : used) CHECK(share <= 1.000001);
  }
}

TEST_CASE("the rings of a cube mesh get six links, and its best pair has two") {
  const NodeType node = load_machine({.machine = "dgx-1v"}).nodes[0];
  const NodeGraph graph(node);
  CHECK(best_connected(graph, 8).cut == near(6));
  CHECK(best_connected(graph, 2).gpus == std::vector<std::size_t>{0, 3});
  CHECK(describe_gpus(graph, {0, 5}).nvlink == nullptr);
}

}  // namespace
}  // namespace hetcast::test
