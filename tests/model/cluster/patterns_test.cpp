#include "api/resolve.hpp"
#include "predict/regimes.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

Machine cluster(const std::string& regime, const std::string& node = "") {
  return machine_from(
      std::string(round_machine) +
      "    shared_memory: {regimes: [{latency: 0 s, bandwidth: 10 GB/s}], reduction: 0 s}\n" +
      node + "\nnetwork: {regimes: [{" + regime + "}]}\n");
}

double seconds_of(const Machine& machine, const std::string& workload,
                  const PlacementOptions& options, const std::vector<std::string>& definitions) {
  return predict_on(machine, load_workload(workload), options, definitions).forecast.time.si();
}

double step_seconds(const Machine& machine, const std::string& body,
                    const PlacementOptions& options) {
  return predict_on(machine, workload_from("format: 1\nworkload: w\n" + body), options)
      .forecast.time.si();
}

TEST_CASE("one message takes o + L + o and its bytes, and a get one more way") {
  const Machine machine = cluster("latency: 2 us, overhead: 1 us, bandwidth: 1 GB/s");
  CHECK(seconds_of(machine, "ping-pong", {.nodes = 2}, {"bytes=1000"}) == near(5e-6));
  CHECK(seconds_of(machine, "get", {.nodes = 2}, {"bytes=1000"}) == near(9e-6));
  CHECK(seconds_of(machine, "ping-pong", {}, {"bytes=1000"}) == near(1e-7));
}

TEST_CASE("a ring all-reduce takes 2 (p - 1) steps of a p-th, and shows its terms") {
  const Machine machine = cluster("latency: 10 ns, bandwidth: 50 GB/s");
  const Prediction ring = predict_on(machine, load_workload("allreduce"), {.nodes = 8},
                                     {"bytes=100MB", "algorithm=ring"});
  CHECK(ring.forecast.time.si() == near(3.50014e-3, 1e-9));
  CHECK(has(ring.phases[0].notes[0], "ring, 14 steps: 140 ns of latency + 3.5 ms of bytes"));
  // Recursive halving moves the same bytes in 6 steps, and is chosen.
  CHECK(seconds_of(machine, "allreduce", {.nodes = 8}, {"bytes=100MB"}) == near(3.50006e-3, 1e-9));
  CHECK(has(refusal([&] { seconds_of(machine, "allreduce", {.nodes = 8}, {"algorithm=bruck"}); }),
            "has no \"bruck\" algorithm"));
}

TEST_CASE("a large all-reduce follows the link rate, and a small one the logarithm of the ranks") {
  const Machine fast = cluster("latency: 1 us, bandwidth: 20 GB/s");
  CHECK(seconds_of(cluster("latency: 1 us, bandwidth: 20 MB/s"), "allreduce", {.nodes = 8},
                   {"bytes=64MB"}) /
            seconds_of(fast, "allreduce", {.nodes = 8}, {"bytes=64MB"}) ==
        near(1000, 0.01));
  CHECK(seconds_of(fast, "allreduce", {.nodes = 1024}, {"bytes=8"}) == near(10e-6, 0.001));
  double before = 0;
  for (const int nodes : {8, 9, 10, 11, 1000}) {
    const double seconds = seconds_of(fast, "allreduce", {.nodes = nodes}, {"bytes=1MB"});
    CHECK(seconds >= std::exchange(before, seconds));
  }
}

TEST_CASE("a halo stays in the node along one axis, and shares the NIC along the other") {
  // Two faces through memory, then two faces from each of four ranks through one NIC.
  CHECK(seconds_of(cluster("latency: 0 s, bandwidth: 1 GB/s"), "halo", {.nodes = 4, .ranks = 4},
                   {"bytes=1MB", "dimensions=2"}) == near(2e6 / 10e9 + 8e6 / 1e9));
}

TEST_CASE("the same halo exchange never gets faster on more nodes, and another one says so") {
  const Machine machine = cluster("latency: 1 us, bandwidth: 1 GB/s");
  double before = 0;
  for (const int nodes : {9, 10, 11, 1000}) {
    const double seconds = seconds_of(machine, "halo", {.nodes = nodes}, {"dimensions=1"});
    CHECK(seconds >= std::exchange(before, seconds));
  }
  CHECK(predict_on(machine, load_workload("halo"), {.nodes = 11}).phases[0].notes.back() ==
        "on a grid of 11 x 1 x 1 ranks, the busiest sends 2 MiB");
}

TEST_CASE("a hierarchical all-reduce sends each byte out of a node once each way") {
  // Within the node, twice 3/4 of the buffer; between two nodes, twice a half.
  CHECK(seconds_of(cluster("latency: 0 s, bandwidth: 1 GB/s"), "allreduce",
                   {.nodes = 2, .ranks = 4},
                   {"bytes=1MB", "algorithm=hierarchical"}) == near(1.5e6 / 10e9 + 1e6 / 1e9));
}

TEST_CASE("a tapered tree slows what leaves a leaf, and scattered nodes always leave") {
  const auto slowdown = [](const std::string& workload, bool scattered) {
    const auto on = [&](const char* topology) {
      return seconds_of(
          load_machine({.machine = "typical-host", .network = "ib-hdr", .topology = topology}),
          workload, {.nodes = 64, .scattered = scattered},
          workload == "halo" ? std::vector<std::string>{"bytes=1GB", "dimensions=1"}
                             : std::vector<std::string>{"bytes=1GB"});
    };
    return on("fat-tree:k=8,levels=2,taper=4") / on("fat-tree:k=8,levels=2");
  };
  CHECK(slowdown("alltoall", false) == near(4 * 7.0 / 8, 0.01));
  CHECK(slowdown("halo", false) == near(1, 0.01));
  CHECK(slowdown("halo", true) == near(4 * 7.0 / 8, 0.01));
}

TEST_CASE("ranks wait for the expected slowest, and for the slowest type of node") {
  const Machine machine = cluster("latency: 0 s, bandwidth: 1 GB/s");
  // The largest of 100 normal variables is 2.51 on the mean.
  CHECK(step_seconds(machine, "steps: [{kernel: k, time: 1 s, imbalance: 10%}]", {.nodes = 100}) ==
        near(1.251, 0.002));
  Machine mixed = machine;
  mixed.nodes.push_back(machine.nodes[0]);
  mixed.nodes[0].count = 4;
  for (auto& curve : mixed.nodes[1].cpu.memory.bandwidth.values) {
    for (Point& point : curve.points) point.y /= 2;
  }
  Machine slow = machine;
  slow.nodes = {mixed.nodes[1]};
  const auto triad = [](const Machine& cluster, int nodes) {
    return seconds_of(cluster, "stream-triad", {.nodes = nodes}, {"n=1e8"});
  };
  CHECK(triad(mixed, 4) == triad(machine, 4));
  CHECK(triad(mixed, 5) == triad(slow, 5));
  CHECK(triad(mixed, 5) > 1.5 * triad(mixed, 4));
}

TEST_CASE("a patch of a global array splits into its own, its node's and the network's part") {
  const Machine machine = cluster("latency: 10 us, bandwidth: 1 GB/s");
  const auto get = [&](const std::string& keys) {
    return predict_on(
        machine,
        workload_from(
            "format: 1\nworkload: w\nglobal_arrays: {x: {elements: 8e6}}\nsteps: [{get: x, " +
            keys + "}]"),
        {.nodes = 4, .ranks = 2});
  };
  CHECK(has(get("elements: 8e6").phases[0].notes[0],
            "12.5% is the rank's own, 12.5% on its node and 75% across the network"));
  // Two ranks each take 48 MB through one NIC.
  CHECK(get("elements: 8e6").breakdown[0].busy.si() == near(0.096, 0.01));
  // Its own block takes only a copy, and the library's 0.8 us.
  CHECK(get("elements: 1e6").breakdown.at(1).busy.si() == near(0.8e-6));
  // 750 round trips one after another, or at once.
  CHECK(get("elements: 1000, window: 8e6, calls: 1000").forecast.time.si() ==
        near(750 * 20e-6 + 1000 * 0.8e-6, 0.01));
  CHECK(get("elements: 1000, window: 8e6, calls: 1000, blocking: false").forecast.time.si() ==
        near(20e-6 + 12e-6 + 1000 * 0.8e-6, 0.001));
}

TEST_CASE("chunks overlap copies with kernels") {
  const Machine machine =
      cluster("latency: 0 s, bandwidth: 1 GB/s",
              "    gpus: [v100-pcie]\n    copies: {host_startup: 0 s}\n    links: [{from: cpu0, "
              "to: gpu0, bandwidth: 1 GB/s, latency: 0 s}]");
  CHECK(step_seconds(machine,
                     "steps: [{pipeline: 10, steps: [{copy: up, from: host, to: gpu, bytes: 2 MB}, "
                     "{kernel: k, time: 1 ms}, {copy: down, from: gpu, to: host, bytes: 2 MB}]}]",
                     {}) == near(5e-3 + 9 * 2e-3));
}

TEST_CASE("a segmented fit finds a switch of protocol") {
  std::vector<Point> times;
  for (int power = 3; power < 24; ++power) {
    const double bytes = std::exp2(power);
    times.push_back({bytes, bytes <= 4096 ? 1e-6 + bytes / 2e9 : 5e-6 + bytes / 10e9});
  }
  const Channel channel = fit_regimes(times, from(Origin::measured));
  REQUIRE(channel.size() == 2);
  CHECK(channel[0].latency.si == near(1e-6));
  CHECK(channel[1].from.si == near(5793));
  CHECK(channel[1].latency.si == near(5e-6));
  CHECK(channel[1].bandwidth.si == near(10e9));
}

}  // namespace
}  // namespace hetcast::test
