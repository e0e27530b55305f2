#include "model/node/route.hpp"

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

NodeType switched_node() {
  return machine_from(std::string(round_machine) + R"(
    gpus: [{model: v100-pcie, count: 4}]
    switches: [plx]
    links:
      - {from: cpu0, to: plx, bandwidth: 12 GB/s, reverse_bandwidth: 10 GB/s, latency: 1 us}
      - {from: plx, to: [gpu0, gpu1, gpu2], bandwidth: 16 GB/s, latency: 2 us}
)")
      .nodes[0];
}

Route route(const NodeType& node, const std::vector<Flow>& flows) {
  return slowest_route(node, flows);
}

TEST_CASE("flows share the uplink that they cross, in their own direction") {
  const NodeType node = switched_node();
  CHECK(route(node, {{"host", "gpu0"}}).bandwidth.si() == 12e9);
  CHECK(route(node, {{"host", "gpu0"}}).latency.si() == near(3e-6));
  CHECK(route(node, {{"gpu0", "host"}}).bandwidth.si() == 10e9);
  CHECK(route(node, {{"host", "gpu0"}, {"host", "gpu1"}, {"host", "gpu2"}}).bandwidth.si() == 4e9);
  CHECK(route(node, {{"gpu0", "gpu1"}, {"gpu1", "gpu0"}}).bandwidth.si() == 16e9);
}

TEST_CASE("a GPU without a route is an error") {
  CHECK(has(refusal([] { route(switched_node(), {{"host", "gpu3"}}); }),
            "no route leads from host to gpu3"));
}

}  // namespace
}  // namespace hetcast::test
