#include "api/hetcast.hpp"
#include "calibrate/gpu/device_survey.hpp"
#include "calibrate/gpu/link_survey.hpp"
#include "calibrate/gpu/reference_cases.hpp"
#include "formats/gpu_file.hpp"
#include "formats/link_costs.hpp"
#include "model/node/sharing.hpp"
#include "model/node/timed_copies.hpp"
#include "model/node/wiring.hpp"
#include "tests/calibrate/gpu/simulated_system.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

void ignore(double /*share*/) {}

Gpu surveyed(SimulatedSystem& system, bool quick = true) {
  Gpu gpu = architecture_defaults(architecture_for(80), Constants::fitted);
  survey_device(system, 0, gpu, gpu_effort(quick), system.clock(), ignore);
  return gpu;
}

TEST_CASE("the survey recovers a simulated GPU's figures through disturbed samples") {
  SimulatedSystem system(1);
  const Gpu gpu = surveyed(system);
  CHECK(gpu.clock.si == near(1.5e9));
  CHECK(gpu.peak[Precision::f32].si == near(19.2e12));
  CHECK(gpu.peak[Precision::f64].si == near(9.6e12));
  CHECK(gpu.tensor[Precision::f16].si == near(307.2e12));
  CHECK_FALSE(gpu.tensor[Precision::f64].known());  // no faster than the vector units
  CHECK(gpu.sm.sfu_per_cycle.si == near(16));
  CHECK(gpu.l1.bytes_per_cycle.si == near(120));
  CHECK(gpu.l2.bytes_per_cycle.si == near(40));
  CHECK(gpu.l2.usable.si == near(0.8, 0.01));  // half of a sweep misses at 0.3 + 0.5
  CHECK(gpu.l1.usable.si * gpu.l1.size.si == near(150 * 1024, 0.2));
  CHECK(gpu.memory.read_efficiency.si == near(0.9));
  CHECK(gpu.memory.efficiency.si == near(0.85));
  CHECK(gpu.memory.strided_efficiency.si == near(0.32));
  CHECK(gpu.memory.gather_efficiency.si == near(0.32 * 15 / 16));
  CHECK(gpu.sweeps.memory_by_occupancy.at(0.25).si() == near(900e9));
  CHECK(gpu.latency_cycles[GpuUnit::f32].si == near(4));
  CHECK(gpu.latency_cycles[GpuUnit::l2].si == near(200));
  CHECK(gpu.latency(GpuUnit::memory).si() == near(500 / 1.5e9));
  CHECK(gpu.spread_atomics.si == near(50));
  CHECK(gpu.launch.si == near(3e-6));
  CHECK(gpu.synchronize.si == near(9e-6));
  CHECK(gpu.power.sustained.si == near(0.8, 0.01));
}

TEST_CASE("the surveys keep to their share of the time allowed") {
  for (const auto& [quick, limit] : {std::pair{true, 9.0}, std::pair{false, 36.0}}) {
    SimulatedSystem system(1);
    surveyed(system, quick);
    static_cast<void>(survey_host_links(system, gpu_effort(quick).links, system.clock(), ignore));
    CHECK(system.clock()().si() < limit);
  }
}

TEST_CASE("a figure beyond the device's properties is rejected") {
  for (const auto& [probe, factor] :
       {std::pair{GpuProbe::copy, 1.3}, std::pair{GpuProbe::fma_f32, 2.2},
        std::pair{GpuProbe::spin, 2.0}}) {
    SimulatedSystem system(1);
    system.fault = [wrong = probe, by = factor](const GpuTask& task) {
      return task.probe == wrong ? by : 1;
    };
    CHECK_THROWS_WITH_AS(surveyed(system), doctest::Contains("the device allows at most"),
                         EnvironmentError);
  }
}

TEST_CASE("a failed call ends the survey with its own message") {
  SimulatedSystem system(1);
  system.fault = [calls = 0](const GpuTask& /*task*/) mutable {
    if (++calls == 300) fail("cudaEventRecord failed");
    return 1.0;
  };
  CHECK_THROWS_WITH(surveyed(system), "cudaEventRecord failed");
}

TEST_CASE("timed copies become links: near sockets, shared uplinks and peers") {
  SimulatedSystem system(4);
  NodeType node;
  node.cpu.sockets = 2;
  node.gpus.resize(4);
  node.transfers = survey_host_links(system, gpu_effort(true).links, system.clock(), ignore);
  CHECK(node.transfers.pairs[0].pageable_time.at(128 * mebibyte).si() ==
        near(8e-6 + 134217728 / 9.6e9));
  CHECK(node.transfers.pairs[1].duplex.si == near(48e9, 0.01));
  for (const Transfer& pair : survey_peers(4, [&](auto pairs, bool direct) {
         return time_peers(system, pairs, direct, system.clock());
       }))
    node.transfers.pairs.push_back(pair);
  wire(node);
  apply_peer_copies(node);
  assume_link_costs(node);
  const NodeGraph graph(node);
  const auto rate = [&](const std::vector<Flow>& flows) {
    return fair_rates(graph, flows)[0].si();
  };
  const auto gpu = End::gpu;
  CHECK(rate({{{}, gpu(3)}}) == near(24e9, 0.01));
  CHECK(rate({{gpu(3), {}}}) == near(26e9, 0.01));
  CHECK(rate({{{}, gpu(0)}, {{}, gpu(1)}}) == near(15e9, 0.01));
  CHECK(rate({{{}, gpu(0)}, {{}, gpu(2)}}) == near(24e9, 0.01));
  CHECK(rate({{gpu(2), gpu(1)}}) == near(200e9, 0.2));
}

TEST_CASE("peers without access, or whose copies fail, get a reason and a staged time") {
  SimulatedSystem system(3);
  const PeerRun run = [&](std::span<const GpuPair> pairs, bool direct) {
    if (direct && std::ranges::any_of(
                      pairs, [](GpuPair pair) { return pair.first == 0 && pair.second == 2; }))
      fail("it hung");
    return time_peers(system, pairs, direct, system.clock());
  };
  const std::vector<Transfer> transfers = survey_peers(3, run);
  REQUIRE(transfers.size() == 6);
  for (const Transfer& pair : transfers) {
    const bool broken = pair.from != "gpu1" && pair.to != "gpu1";
    CHECK(pair.detour == (broken ? "direct copies failed: it hung" : ""));
    CHECK(pair.bandwidth().si() == near(broken ? 10e9 : 200e9, 0.25));
  }
  system.has_peer_access = false;
  CHECK(survey_peers(2, run)[0].detour == "the GPUs have no peer access");

  int runs = 0;
  const auto all_fail = survey_peers(
      8, [&](auto /*pairs*/, bool /*direct*/) -> std::vector<Transfer> { fail("run {}", ++runs); });
  CHECK(all_fail.size() == 56);
  CHECK(runs <= 10);
}

TEST_CASE("validation shares no size with calibration") {
  for (const char* name : {"h100-sxm", "t4", "rtx-4090", "b200"}) {
    const Gpu gpu = load_machine({.machine = name}).nodes[0].gpus[0];
    const std::vector<RunCase> calibrated = library_calibration_cases(gpu);
    for (const char* workload : {"gemm", "fft", "spmv"}) {
      for (const RunCase& one : gpu_validation_cases(workload, gpu))
        CHECK(std::ranges::count(calibrated, one.parameters, &RunCase::parameters) == 0);
    }
  }
}

}  // namespace
}  // namespace hetcast::test
