#include "model/device/cpu_law.hpp"

#include "api/resolve.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

// The round machine has 256-bit vectors at 1 GHz. Each cycle it does 2 FMAs (latency 4), 2 loads,
// 1 store and 4 instructions.

Forecast built_in(const std::string& name, const std::vector<std::string>& definitions,
                  int threads) {
  return predict_on(machine_from(round_machine), load_workload(name), {.threads = threads},
                    definitions)
      .forecast;
}

Estimate alone(const std::string& arrays, const std::string& kernel, int threads = 1,
               const std::string& machine = round_machine) {
  Estimate estimate =
      on_cpu(loops_from(arrays, kernel), {machine_from(machine).nodes[0].cpu, threads});
  estimate.assumed.clear();
  return estimate;
}

TEST_CASE("a stream takes its moved bytes over the bandwidth of the level that holds it") {
  // Triad moves 32 bytes an element.
  CHECK(built_in("stream-triad", {"n=2e4"}, 1).time.si() == near(2e4 * 32 / 32e9, 0.01));
  CHECK(built_in("stream-triad", {"n=2e5"}, 1).time.si() == near(2e5 * 32 / 16e9, 0.01));
  CHECK(built_in("stream-triad", {"n=2e7"}, 1).time.si() == near(2e7 * 32 / 8e9, 0.01));
  CHECK(built_in("stream-triad", {"n=2e4"}, 1).bottleneck == Resource::l2);
  CHECK(built_in("stream-copy", {"n=2e7"}, 1).bottleneck == Resource::memory);
}

TEST_CASE("memory saturates with threads, and private caches add up") {
  CHECK(built_in("stream-copy", {"n=1e8"}, 2).time.si() == near(1e8 * 24 / 16e9, 0.01));
  CHECK(built_in("stream-copy", {"n=1e8"}, 4).time.si() == near(1e8 * 24 / 16e9, 0.01));
  // 3.2 MB is in L3 for one thread, and in four L2s for four, which pay 3 us to fork.
  CHECK(built_in("stream-copy", {"n=2e5"}, 4).time.si() == near(2e5 * 24 / 128e9 + 3e-6, 0.01));
  CHECK(built_in("stream-copy", {"n=100"}, 4).bottleneck == Resource::fork);
}

TEST_CASE("arithmetic runs at the vector width, unless a recurrence or a call prevents it") {
  const std::string loop = "loops: [{index: i, to: 1e6}], ";
  CHECK(alone("", loop + "operations: {fma: 40}").time.si() ==
        near(1e6 * 40 / (2 * 4) * 1e-9, 0.001));
  CHECK(alone("", loop + "operations: {fma: 40}, precision: f32").time.si() ==
        near(1e6 * 40 / (2 * 8) * 1e-9, 0.001));
  CHECK(alone("", loop + "operations: {fma: 40}, vector_bits: 64").time.si() ==
        near(1e6 * 40 / 2 * 1e-9, 0.001));
  CHECK(alone("", loop + "operations: {exp: 1}").time.si() == near(1e6 * 20e-9, 0.001));
  CHECK(alone("", loop + "operations: {fma: 1}, chain: {fma: 1}").time.si() ==
        near(1e6 * 4e-9, 0.001));
  CHECK(alone("", loop + "operations: {fma: 1}, chain: {fma: 1}, accumulators: 2").time.si() ==
        near(1e6 * 4e-9 / (4 * 2), 0.001));
}

TEST_CASE("a vectorised loop may still call libm for each lane") {
  const std::string loop = "loops: [{index: i, to: 1e6}], operations: {exp: 1}, vector_bits: 256";
  CHECK(alone("", loop + ", scalar_calls: true").time.si() == near(1e6 * 20e-9, 0.001));
  CHECK(alone("", loop).time.si() < 1e6 * 10e-9);
}

TEST_CASE("long iterations overlap only as far as the window reaches") {
  // 62 FMAs in a row take 248 cycles. With the loop's 2 instructions, 1 + 128 / 64 runs overlap.
  CHECK(
      alone("",
            "loops: [{index: i, to: 1e6}], operations: {fma: 62}, path: {fma: 62}, vector_bits: 64")
          .time.si() == near(1e6 * 248e-9 / 3, 0.001));
}

TEST_CASE("compute hides behind memory as far as was measured") {
  // 8 ms from memory, and 8 ms of FMAs. The measured rate already holds 1 ms of L1 time.
  const std::string kernel = "loops: [{index: i, to: 8e6}], reads: 'a[i]', operations: {fma: 8}";
  CHECK(alone("a: {shape: 8e6}", kernel).busy[Resource::compute].si() == near(8e-3, 0.001));
  Machine machine = machine_from(round_machine);
  Cpu& cpu = machine.nodes[0].cpu;
  CHECK(on_cpu(loops_from("a: {shape: 8e6}", kernel), {cpu}).time.si() ==
        near(8e-3 + 8e-3 - 1e-3, 0.001));
  cpu.compute_overlap.si = cpu.load_overlap.si = 0.9;
  CHECK(on_cpu(loops_from("a: {shape: 8e6}", kernel), {cpu}).time.si() == near(8e-3 * 1.1, 0.001));
}

TEST_CASE("a pointer chase pays the whole latency, and a gather a share of it") {
  const std::string start =
      "loops: [{index: i, to: 1e4}], reads: [{element: 'a[random]', pattern: ";
  CHECK(alone("a: {shape: 1e9}", start + "chase}]").busy[Resource::memory_latency].si() ==
        near(1e4 * 110e-9));
  CHECK(alone("a: {shape: 1e9}", start + "random}]").busy[Resource::memory_latency].si() ==
        near(1e4 * 11e-9, 0.01));
}

TEST_CASE("atomic adds to one place queue behind each other") {
  const std::string loop = "loops: [{index: i, to: 1e6, parallel: true}], ";
  CHECK(alone("s: {shape: 1}", loop + "atomics: 's[0]'", 4).busy[Resource::atomics].si() ==
        near(1e6 * 50e-9));
  CHECK(alone("s: {shape: 1e6}", loop + "atomics: 's[i]'", 4).busy[Resource::atomics].si() ==
        near(1e6 / 4 * 20e-9));
}

TEST_CASE("an even split waits for the slowest class of core") {
  const std::string hybrid =
      R"({format: 1, machine: hybrid, nodes: [{cpu: {fork: 0 s, memory: {size: 1 GiB, bandwidth: {load: 9 GB/s}},
      core_classes: [{cores: 2, clock: 4 GHz}, {cores: 2, clock: 1 GHz}]}}]})";
  const std::string kernel = "loops: [{index: i, to: 8e6, parallel: true}], operations: {fma: 80}";
  // 10 cycles an iteration.
  CHECK(alone("", kernel, 2, hybrid).time.si() == near(4e6 * 10 / 4e9, 0.001));
  CHECK(alone("", kernel, 4, hybrid).time.si() == near(2e6 * 10 / 1e9, 0.001));
}

TEST_CASE("the last thread of a triangular nest has nearly twice the mean") {
  const std::string kernel =
      "loops: [{index: i, to: 4096, parallel: true}, {index: j, to: i}], operations: {fma: 80}, "
      "vector_bits: 64";
  // Of four threads, the last has 1 - (3/4)^2 of the work.
  CHECK(alone("", kernel, 4).time / alone("", kernel, 1).time == near(7.0 / 16, 0.03));
}

TEST_CASE("gemm adds packing to the library's rate") {
  // 85% of 16 GFlop/s; A, B and C at 4 GB/s; and from memory 16 MB of loads and 8 MB of stores.
  const double expected = 2e9 / 13.6e9 + 24e6 / 4e9 + 16e6 / 8e9 + 8e6 / 4e9;
  CHECK(built_in("gemm", {"m=1000", "n=1000", "k=1000"}, 1).time.si() == near(expected));
  CHECK(has(refusal([] { built_in("gemm", {"precision=f16"}, 1); }), "no f16 gemm"));
}

TEST_CASE("scattered columns slow spmv, and unknown ones widen its interval") {
  const Forecast banded = built_in("spmv", {"rows=1e7", "band=1000"}, 1);
  const Forecast unknown = built_in("spmv", {"rows=1e7"}, 1);
  CHECK(built_in("spmv", {"rows=1e7", "band=1e7"}, 1).time > 2 * banded.time);
  CHECK(unknown.high / unknown.time > 1.2 * (banded.high / banded.time));
}

}  // namespace
}  // namespace hetcast::test
