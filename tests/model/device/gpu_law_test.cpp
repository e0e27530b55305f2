#include "model/device/gpu_law.hpp"

#include "api/hetcast.hpp"
#include "model/device/fft_length.hpp"
#include "model/device/gpu_mapping.hpp"
#include "model/device/gpu_resources.hpp"
#include "model/device/gpu_tiling.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

/// 100 SMs at 1 GHz, 10 TFlop/s in f64, 1 TB/s, and libraries without losses.
const Gpu& round_gpu() {
  static const Gpu gpu = machine_from(std::string(round_machine) + R"(
    gpus:
      - clock: 1 GHz
        sm: {count: 100, threads: 2048, blocks: 32, shared_memory: 96 KiB, efficiency: 1}
        peak: {f64: 10 TFlop/s, f32: 20 TFlop/s}
        l2: {size: 32 MiB, usable: 1, bytes_per_cycle: 40 B}
        memory: {size: 80 GiB, bandwidth: 1 TB/s, efficiency: 1, read_efficiency: 1}
        launch: 2 us
        contended_atomics: 0.5
        gemm: {vector: {efficiency: {f64: 1}, tile_cost: 1e-9, startup: 1e-9}, wave_rounding: 1}
        fft: {streaming: 1, strided: 1e-9, crowding: 1e-9}
        spmv: {streaming: 1, row_bytes: 1e-9, long_row: 10 ns, wide_rows: 1e12}
        softmax: {streaming: 1}
)")
                             .nodes[0]
                             .gpus[0];
  return gpu;
}

template <class Work>
Estimate cost(const Work& work) {
  return on_gpu(work, {round_gpu()});
}

LoopKernel stream(const std::string& n, const std::string& body) {
  return loops_from(fmt::format("a: {{shape: [{0}]}}", n),
                    fmt::format("loops: [{{index: i, to: {}, parallel: true}}], {}", n, body));
}

Prediction on_catalogue(const std::string& workload, const std::string& gpu,
                        const std::vector<std::string>& definitions) {
  return predict({workload, definitions, {.machine = gpu}});
}

TEST_CASE("a GPU stream takes its bytes over the bandwidth, with no write-allocate") {
  CHECK(cost(elementwise_loop(Precision::f64, 1e9, 2)).busy[Resource::memory].si() ==
        near(24e9 / 1e12));
  CHECK(cost(elementwise_loop(Precision::f64, 1e9, 2)).time.si() == near(24e-3, 0.01));
}

TEST_CASE("a 1000-element add is launch-bound") {
  CHECK(on_catalogue("elementwise", "h100-sxm", {"n=1000"}).forecast.bottleneck ==
        Resource::launch);
}

TEST_CASE("a fill of 16 MiB stays in L2, and one of 1 GiB goes to memory") {
  const Estimate small = cost(stream("2097152", "writes: 'a[i]'"));
  CHECK(small.memory_traffic.si() == 0);
  CHECK(small.busy[Resource::l2].si() == near(16777216 / 4e12));
  CHECK(cost(stream("134217728", "writes: 'a[i]'")).busy[Resource::memory].si() ==
        near(1073741824 / 1e12));
}

TEST_CASE("GPU pipes, chains and atomics") {
  // 1e6 x 1000 FMAs of 2 flops; 3907 blocks round up to 4000 over 100 SMs.
  const std::string launch = "gpu: {block: [256]}, ";
  CHECK(cost(stream("1e6", launch + "updates: 'a[i]', operations: {fma: 1000}"))
            .busy[Resource::compute]
            .si() == near(4000 * 256 * 2000 / 1e13));
  // Half an add a cycle to one word.
  CHECK(cost(stream("1e6", "atomics: 'a[0]'")).busy[Resource::atomics].si() == near(2e-3));
  // One thread, and 8 cycles for each f64 operation.
  const LoopKernel serial = loops_from(
      "a: {shape: [1e6]}",
      "loops: [{index: i, to: 1e6}], reads: 'a[i]', operations: {add: 1}, chain: {add: 1}");
  CHECK(cost(serial).busy[Resource::dependency_chain].si() == near(8e-3));
}

TEST_CASE("a strided access moves whole sectors") {
  const LoopKernel kernel = loops_from(
      "a: {shape: [16e8]}", "loops: [{index: i, to: 1e8, parallel: true}], reads: 'a[16 * i]'");
  CHECK(cost(kernel).memory_traffic.si() == near(32e8, 1e-3));
}

TEST_CASE("registers and shared memory limit occupancy") {
  const auto mapped = [](const std::string& launch) {
    return map_to_gpu(stream("25600000", "writes: 'a[i]', gpu: " + launch), round_gpu())[0];
  };
  CHECK(mapped("{block: [256], registers: 32}").resident == 8);
  // 65 registers round up to 72: 65536 / (72 x 256) = 3.6 blocks.
  const Mapping heavy = mapped("{block: [256], registers: 65}");
  CHECK(heavy.limiter == "registers");
  CHECK(heavy.occupancy(round_gpu()) == near(3.0 / 8));
  CHECK(heavy.waves(round_gpu()) == near(100000 / 300.0));
  CHECK(mapped("{block: [256], shared_memory: 40 KiB}").resident == 2);
  CHECK(has(refusal([&] { mapped("{block: [256], shared_memory: 200 KiB}"); }), "shared memory"));
}

TEST_CASE("a port puts x along the contiguous loop, whichever is innermost") {
  const auto time = [](const std::string& element) {
    return cost(loops_from("a: {shape: [8192, 8192]}",
                           "loops: [{index: i, to: 8192, parallel: true}, {index: j, to: 8192, "
                           "parallel: true}], updates: '" +
                               element + "'"))
        .time.si();
  };
  CHECK(time("a[j][i]") == near(time("a[i][j]")));
}

TEST_CASE("each thread's copy of a long scratch array goes through memory") {
  const auto traffic = [](int length, const std::string& first) {
    const std::string inner = fmt::format("loops: [{{index: j, to: {}}}]", length);
    return cost(loops_from(fmt::format("t: {{shape: [{}]}}", length),
                           fmt::format("loops: [{{index: i, to: 1e6, parallel: true}}], inner: "
                                       "[{{{0}, {1}: 't[j]'}}, {{{0}, reads: 't[j]'}}]",
                                       inner, first)))
        .memory_traffic.si();
  };
  // 1e6 copies of 4000 B, written and read.
  CHECK(traffic(500, "writes") == near(8e9, 0.01));
  CHECK(traffic(8, "writes") == 0);
  CHECK(traffic(500, "updates") == 0);
}

TEST_CASE("a product costs whole tiles and whole waves") {
  // 100 tiles of 256 x 128 fill one wave exactly.
  CHECK(cost(Gemm{Precision::f64, 2560, 1280, 4096}).busy[Resource::compute].si() ==
        near(2.0 * 2560 * 1280 * 4096 / 1e13));
  CHECK(cost(Gemm{Precision::f64, 2561, 1280, 4096}).time >
        1.01 * cost(Gemm{Precision::f64, 2560, 1280, 4096}).time);
  CHECK(best_tiling({Precision::f64, 128, 128, 1e6}, round_gpu(), {}).splits > 1);
}

TEST_CASE("Winograd beats the direct flops of a 3 x 3 filter, and cannot serve a strided one") {
  const auto share = [](double stride) {
    const Conv2d conv{Precision::f32, 64, 512, 512, {56, 3, stride, 1}, {56, 3, stride, 1}};
    return cost(conv).time / (conv.as_gemm().flops() / FlopRate{20e12});
  };
  CHECK(share(1) < 1);
  CHECK(share(2) > 1);
}

TEST_CASE("an FFT takes a pass for each factor that fits in shared memory") {
  // 96 KiB hold 6144 complex doubles. Each pass reads and writes 1 GiB.
  CHECK(cost(Fft{Precision::f64, {4096, 1, 1}, 16384}).memory_traffic == 2 * gibibyte);
  CHECK(cost(Fft{Precision::f64, {1048576, 1, 1}, 64}).memory_traffic == 4 * gibibyte);
  CHECK(cost(Fft{Precision::f64, {256, 256, 256}, 4}).memory_traffic == 6 * gibibyte);
  CHECK(cost(Fft{Precision::f64, {4096, 1, 1}, 16384, true}).memory_traffic == gibibyte);
  CHECK(plan_fft_length(1009).padded == 2048);  // Bluestein
}

TEST_CASE("SpMV streams its matrix, and then waits for its longest row") {
  // 12 B for each entry and row, and x once.
  const Estimate even = cost(Spmv{Precision::f64, 1e7, 1e7, 1e8, 10});
  CHECK(even.busy[Resource::memory].si() == near(1.4e9 / 1e12));
  CHECK((cost(Spmv{Precision::f64, 1e7, 1e7, 1e8, 1e6 + 10}).time - even.time).si() == near(1e-2));
}

TEST_CASE("softmax reads a short row once, and a very long one three times") {
  CHECK(cost(RowNorm{Precision::f32, RowNorm::Kind::softmax, 1e6, 1000}).memory_traffic.si() ==
        near(8e9));
  CHECK(cost(RowNorm{Precision::f32, RowNorm::Kind::softmax, 1000, 1e6}).memory_traffic.si() ==
        near(16e9, 0.01));
}

TEST_CASE("lbm moves 152 bytes for each f32 cell") {
  CHECK(
      on_catalogue("lbm", "a100-sxm4-80gb", {"cells=2^24", "precision=f32"}).memory_traffic.si() ==
      near(152.0 * (1 << 24), 0.02));
}

TEST_CASE("a lower power limit lowers the sustained rate") {
  Gpu gpu = round_gpu();
  CHECK(sustained_share(gpu, Precision::f32, false) == 1);
  gpu.power.vector_energy.si = 10;  // 200 W at the peak
  gpu.power.limit = {50, from(Origin::datasheet)};
  CHECK(sustained_share(gpu, Precision::f32, false) == near(std::pow(0.25, 0.7), 1e-4));
}

}  // namespace
}  // namespace hetcast::test
