#include "calibrate/cpu/topology.hpp"

#include <hwloc.h>

#include <numeric>
#include <sstream>

#include "calibrate/cpu/memory_plan.hpp"
#include "calibrate/cpu/neighbours.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

using Synthetic = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;

Synthetic synthetic(const char* description) {
  hwloc_topology_t topology = nullptr;
  hwloc_topology_init(&topology);
  REQUIRE(hwloc_topology_set_synthetic(topology, description) == 0);
  REQUIRE(hwloc_topology_load(topology) == 0);
  return {topology, hwloc_topology_destroy};
}

/// CPUs 0 to 7 are socket 0, and SMT siblings are neighbours.
Synthetic two_sockets() {
  return synthetic(
      "pack:2 [numa(memory=64GB)] l3:1(size=32MB) l2:4(size=1MB) l1:1(size=32KB) core:1 pu:2");
}

std::vector<unsigned> first_cpus(std::size_t count) {
  std::vector<unsigned> cpus(count);
  std::ranges::iota(cpus, 0);
  return cpus;
}

std::vector<unsigned> cpus_of(const Slots& slots) {
  std::vector<unsigned> cpus;
  for (const Slot& slot : slots) cpus.push_back(slot.cpu);
  return cpus;
}

TEST_CASE("threads alternate between sockets, and fill every core before any sibling") {
  const HostTopology topology = describe_topology(two_sockets().get(), first_cpus(16), {});
  CHECK(cpus_of(topology.slots(10)) == std::vector<unsigned>{0, 8, 2, 10, 4, 12, 6, 14, 1, 9});
  CHECK(cpus_of(topology.slots_in(1)) == std::vector<unsigned>{8, 10, 12, 14});
  CHECK_FALSE(topology.share_a_core(topology.slots(8)));
  CHECK(topology.share_a_core(topology.slots(9)));
  CHECK(topology.sockets == 2);
  CHECK(topology.groups.at(0).caches.at(2).shared_by == 4);
  CHECK_FALSE(topology.partial);
}

TEST_CASE("an affinity mask that leaves a socket out gives a partial node") {
  const HostTopology topology = describe_topology(two_sockets().get(), {9, 12, 13}, {});
  CHECK(cpus_of(topology.slots()) == std::vector<unsigned>{9, 12});
  CHECK(topology.sockets == 1);
  CHECK(topology.domains == 1);
  CHECK(topology.groups.at(0).caches.at(2).shared_by == 2);
  CHECK(topology.partial);
}

TEST_CASE("a quota caps the threads, and a memory limit the arrays") {
  const HostTopology topology =
      describe_topology(two_sockets().get(), first_cpus(16), {2.5, gibibyte});
  CHECK(cpus_of(topology.slots()) == std::vector<unsigned>{0, 8});
  CHECK(topology.partial);
  const MemoryPlan plan = plan_memory(topology, 100 * gibibyte);
  CHECK(2 * plan.arena_per_domain + 4 * plan.largest_window < gibibyte);
  CHECK_THROWS_AS(static_cast<void>(plan_memory(topology, 100 * mebibyte)), EnvironmentError);
}

TEST_CASE("8 SMT performance cores and 4 efficiency cores make two classes") {
  const Synthetic hybrid = synthetic("pack:1 l2:12(size=2MB) l1:1(size=32KB) core:1 pu:2");
  const std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)> set(hwloc_bitmap_alloc(),
                                                                          hwloc_bitmap_free);
  hwloc_bitmap_list_sscanf(set.get(), "0,2,4,6,8-23");
  REQUIRE(hwloc_topology_restrict(hybrid.get(), set.get(), 0) == 0);
  for (const auto& [cpus, rank] : {std::pair{"0,2,4,6", 0}, std::pair{"8-23", 1}}) {
    hwloc_bitmap_list_sscanf(set.get(), cpus);
    REQUIRE(hwloc_cpukinds_register(hybrid.get(), set.get(), rank, 0, nullptr, 0) == 0);
  }
  const HostTopology topology = describe_topology(hybrid.get(), first_cpus(24), {});
  REQUIRE(topology.groups.size() == 2);
  CHECK(topology.groups[0].cores.size() == 8);
  CHECK(topology.groups[0].threads_per_core() == 2);
  CHECK(topology.cores() == 12);
  CHECK(topology.slots().size() == 20);
  CHECK(topology.slots()[8].cpu == 0);
  CHECK_FALSE(topology.partial);
}

TEST_CASE("caches that are not reported stay unknown") {
  CHECK(describe_topology(synthetic("pack:1 core:4 pu:1").get(), first_cpus(4), {})
            .groups.at(0)
            .caches.empty());
}

TEST_CASE("the tightest limit of any enclosing control group holds") {
  const ScratchFolder root;
  SUBCASE("version 2") {
    root.write("proc/self/cgroup", "0::/job/step\n");
    root.write("sys/fs/cgroup/job/cpu.max", "150000 100000\n");
    root.write("sys/fs/cgroup/job/memory.max", "max\n");
    root.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    root.write("sys/fs/cgroup/job/step/memory.max", "1073741824\n");
  }
  SUBCASE("version 1") {
    root.write("proc/self/cgroup", "4:memory:/job\n3:cpu,cpuacct:/job\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "75000\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "50000\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "1073741824\n");
    root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "9223372036854771712\n");
  }
  const Limits limits = read_limits(root.path());
  CHECK(limits.cpus == 1.5);
  CHECK(limits.memory == gibibyte);
}

TEST_CASE("only the work of the CPUs in use counts") {
  std::istringstream stat(
      "cpu 9000 0 0 0\ncpu0 100 20 30 7000\ncpu1 500 0 0 0\ncpu10 50 0 0 9\nintr 5\n");
  // 100 + 20 + 30 + 50 ticks of 10 ms.
  CHECK(time_at_work(stat, {{.cpu = 0}, {.cpu = 10}}) == Seconds{2});
}

}  // namespace
}  // namespace hetcast::test
