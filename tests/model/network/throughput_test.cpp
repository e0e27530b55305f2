#include "model/network/throughput.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "api/hetcast.hpp"
#include "formats/topology_text.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

double saturation(const std::string& topology, const std::string& traffic,
                  const std::string& routing = "minimal") {
  return network({topology, traffic, routing}).saturation_throughput;
}

TEST_CASE("the busiest channel sets the throughput") {
  CHECK(saturation("mesh:8x8", "uniform") == near(4.0 / 8));
  CHECK(saturation("mesh:8x8", "transpose") == near(1.0 / 7));
  CHECK(saturation("mesh:8x8", "worst-case") == near(1.0 / 7));
  CHECK(saturation("mesh:8x8", "transpose", "valiant") == near(2.0 / 8));
  CHECK(saturation("mesh:8x8", "transpose", "adaptive") == near(2.0 / 7, 0.001));
  CHECK(saturation("torus:8", "tornado") == near(1.0 / 3));
  CHECK(saturation("fat-tree:k=4,levels=3,taper=2", "bit-complement") == near(0.5));
  CHECK(saturation("dragonfly:p=2,a=4,h=2", "worst-case") == near(1.0 / 8));
}

TEST_CASE("closed forms agree with routing every pair, and no permutation beats the worst case") {
  std::mt19937 random(1);
  for (const std::string name :
       {"mesh:5x4", "torus:5x4x2", "hypercube:4", "fat-tree:k=3,levels=3,taper=2",
        "dragonfly:p=2,a=3,h=2", "hyperx:3x4,p=4", "hyperx:2x3x2,p=3", "slim-fly:q=4,p=2",
        "slim-fly:q=5", "slim-fly:q=7,p=1", "slim-fly:q=9,p=1"}) {
    CAPTURE(name);
    const TopologyPointer topology = read_topology(name);
    const Topology::Facts& facts = topology->facts();
    const auto size = static_cast<std::size_t>(facts.endpoints);
    std::vector<Stream> streams;
    for (std::size_t i = 0; i < size * size; ++i)
      streams.push_back({i / size, i % size, 1 / facts.endpoints});
    const ChannelLoads routed = topology->route(streams, false);
    CHECK(routed.hops / facts.endpoints == near(facts.uniform.hops));
    CHECK(std::ranges::max(routed.loads) ==
          near(facts.uniform.load, name.starts_with("slim") ? 0.1 : 1e-6));
    CHECK(std::ranges::max(topology->uniform_loads()) == near(facts.uniform.load));
    CHECK(topology->uniform_loads().size() == routed.loads.size());
    std::vector<std::size_t> targets(size);
    std::ranges::iota(targets, 0);
    for (int turn = 0; turn < 20; ++turn) {
      std::ranges::shuffle(targets, random);
      streams.clear();
      for (std::size_t i = 0; i < size; ++i) streams.push_back({i, targets[i]});
      CHECK(std::ranges::max(topology->route(streams, false).loads) <= facts.worst_load + 1e-9);
    }
  }
}

TEST_CASE("a combination without a meaning is refused with the reason") {
  CHECK(has(refusal([] { saturation("mesh:3x3", "shuffle"); }), "power of two"));
  CHECK(has(refusal([] { saturation("fat-tree:k=4,levels=2", "uniform", "valiant"); }),
            "random ancestor"));
  CHECK(has(refusal([] { saturation("slim-fly:q=6", "uniform"); }), "prime power"));
  CHECK(has(refusal([] { saturation("mesh:2000x2000", "uniform"); }), "the limits are"));
}

TEST_CASE("a Slurm file gives a tree, with ranges, several cores and comments") {
  const ScratchFolder folder;
  folder.write(
      "topology.conf",
      "# ours\r\nSwitchName=top1 Switches=s[0-1]\r\nswitchname=top2 switches=s0,s1\nSwitchName=s0 "
      "Nodes=r[1-2]n[01-02]\nSwitchName=s1 Nodes=a[8-10],b # last\n");
  const std::string file = folder.path() / "topology.conf";
  const NetworkReport report = network({file});
  CHECK(report.topology.endpoints == 8);
  CHECK(report.topology.diameter == 2);
  CHECK(report.mean_hops == near(1));
  CHECK(saturation(file + ",taper=4", "bit-complement") == near(0.25));
  CHECK(has(refusal([] {
              static_cast<void>(parse_slurm_topology("\nSwitchName=a Switches=b", "t.conf"));
            }),
            "t.conf:2: there is no switch"));
  CHECK(has(refusal([] {
              static_cast<void>(parse_slurm_topology("SwitchName=a Nodes=n[0-99999999]", "t.conf"));
            }),
            "more than"));
}

TEST_CASE("a traffic matrix is scaled to its busiest endpoint") {
  const ScratchFolder folder;
  folder.write("plain.csv", "0,0,5,0\n0,0,0,5\n0,0,0,0\n0,0,0,0\n");
  folder.write("saved.csv",
               "Traffic\r\n\r\n;a;b;c;d\r\na;;;2,5;\r\nb;;;;2,5\r\nc;0;0;0;0\r\nd;0;0;0;0\r\n");
  for (const char* file : {"plain.csv", "saved.csv"})
    CHECK(saturation("mesh:4", folder.path() / file) == near(0.5));
}

}  // namespace
}  // namespace hetcast::test
