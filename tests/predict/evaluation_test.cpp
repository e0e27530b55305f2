#include "api/resolve.hpp"
#include "predict/error_statistics.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

Machine gpu_cluster() {
  return machine_from(std::string(round_machine) + R"(
    gpus: [v100-pcie]
    links: [{from: cpu0, to: gpu0, bandwidth: 10 GB/s, latency: 0 s}]
    copies: {host_startup: 0 s}
network: {regimes: [{latency: 0 s, bandwidth: 1 GB/s}]}
)");
}

Prediction run(const std::string& body, const PlacementOptions& options = {.on = Device::cpu}) {
  return predict_on(gpu_cluster(), workload_from("format: 1\nworkload: w\n" + body), options);
}

TEST_CASE("a repeat sums over its index at any length") {
  CHECK(run("steps: [{repeat: 10, index: k, steps: [{kernel: a, time: 1 + k}]}]")
            .forecast.time.si() == near(55));
  CHECK(run("steps: [{repeat: 1e9, index: k, steps: [{kernel: a, time: 1e-18 * k}]}]")
            .forecast.time.si() == near(0.5));
  // Two samples of 100 lie at 21 and 78, where the sum itself has a mean square of 3283.5.
  CHECK(run("steps: [{repeat: 100, index: k, samples: 2, steps: [{kernel: a, time: k^2}]}]")
            .forecast.time.si() == near(50 * (21 * 21 + 78 * 78)));
}

TEST_CASE("overlap hides the shorter branch, and reports what is exposed") {
  const Prediction prediction =
      run("steps: [{overlap: [{kernel: a, time: 3 ms}, {message: m, bytes: 4 MB}]}]",
          {.on = Device::cpu, .nodes = 2});
  CHECK(prediction.forecast.time.si() == near(4e-3));
  CHECK(prediction.exposed_communication.si() == near(1e-3));
  CHECK(prediction.forecast.bottleneck == Resource::message_bandwidth);
  CHECK(prediction.breakdown[0].speedup_if_doubled == near(4.0 / 3));
}

TEST_CASE("branches that need the same resource do not overlap") {
  const Prediction prediction =
      run("steps: [{overlap: [{message: a, bytes: 4 MB}, {message: b, bytes: 4 MB}]}]",
          {.on = Device::cpu, .nodes = 2});
  CHECK(prediction.forecast.time.si() == near(8e-3));
}

TEST_CASE("transfers follow from who reads and writes each array") {
  // Each array takes 0.8 ms to copy.
  const std::string arrays =
      "arrays: {a: {shape: 1e6}, b: {shape: 1e6}, t: {shape: 1e6, temporary: true}}\n";
  const std::string kernel = "{kernel: k, time: 1 ms, reads: a, writes: 'b, t'}";
  const Prediction resident = run(arrays + "steps: [{repeat: 10, steps: [" + kernel + "]}]", {});
  CHECK(resident.forecast.time.si() == near(10e-3));
  CHECK(resident.with_transfers.si() == near(10e-3 + 2 * 0.8e-3));
  // b comes down 10 times, and a goes up again 9 times.
  const Prediction mixed = run(arrays + "steps: [{repeat: 10, steps: [" + kernel +
                                   ", {kernel: h, on: cpu, time: 1 ms, reads: b, writes: a}]}]",
                               {});
  CHECK(mixed.forecast.time.si() == near(20e-3 + 19 * 0.8e-3));
  CHECK(mixed.with_transfers.si() == near(20e-3 + 20 * 0.8e-3));
}

TEST_CASE("a lone kernel is warm, and the other arrays of a repeat push it out") {
  const std::string small = "{kernel: k, loops: [{index: i, to: 5e4}], reads: 'a[i], a[i + 5e4]'}";
  const Prediction lone = run("arrays: {a: {shape: 1e5}}\nsteps: [" + small + "]");
  CHECK(lone.forecast.time.si() == near(8e5 / 32e9, 0.01));
  CHECK(lone.cold.value_or(Seconds{}).si() == near(8e5 / 8e9, 0.01));
  const Prediction crowded = run("arrays: {a: {shape: 1e5}, b: {shape: 1e8}}\nsteps: [" + small +
                                 ", {kernel: other, time: 1 s, reads: b}]");
  CHECK(crowded.phases[0].time.si() == near(8e5 / 8e9, 0.01));
}

TEST_CASE("a problem that does not fit is refused with both sizes and the nodes that it needs") {
  const Machine machine = load_machine({.machine = "h100-sxm", .network = "ib-ndr"});
  const Workload triad = load_workload("stream-triad");
  CHECK(predict_on(machine, triad, {}, {"n=2^30"}).forecast.time > Seconds{});
  CHECK(has(refusal([&] { predict_on(machine, triad, {}, {"n=2^32"}); }),
            "it needs 96 GiB per GPU, which has 80 GiB; it would need 2 nodes"));
  // 24e12 bytes over 80 GiB is 279.4.
  CHECK(has(refusal([&] { predict_on(machine, triad, {}, {"n=1e12"}); }), "280 nodes"));
  CHECK(predict_on(machine, triad, {.nodes = 280}, {"n=1e12"}).forecast.time > Seconds{});
}

TEST_CASE("one problem on four times the GPUs computes four times as fast") {
  const Machine machine = load_machine({.machine = "h100-sxm", .network = "ib-ndr"});
  const auto sweep = [&](int nodes) {
    return predict_on(machine, load_workload("jacobi3d"), {.nodes = nodes}, {"n=4096"})
        .phases.back()
        .time;
  };
  CHECK(sweep(64) / sweep(256) == near(4, 0.05));
}

TEST_CASE("error statistics leave out failed cases, and gates name what broke") {
  Validation validation;
  for (const double predicted : {1.0, 1.1, 0.8, 1.3, 2.0}) {
    const Forecast forecast{Seconds{predicted}, Seconds{predicted / 1.2}, Seconds{predicted * 1.2}};
    validation.cases.push_back(
        {.measured = Seconds{1}, .predicted = forecast, .roofline = forecast});
  }
  validation.cases.push_back({.failure = "no"});
  judge(validation, {.median = 0.25, .worst = 0.5});
  const ErrorSummary errors = validation.errors.value_or(ErrorSummary{});
  CHECK(errors.median == near(0.2));
  CHECK(errors.p90 == near(0.3 + 0.6 * 0.7));
  CHECK(errors.coverage == near(0.4));
  CHECK(validation.failures == 1);
  CHECK(validation.broken_gates ==
        std::vector<std::string>{"the worst error, 100.0%, exceeds 50%"});
}

}  // namespace
}  // namespace hetcast::test
