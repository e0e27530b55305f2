#include <rapidcheck.h>
#include <rapidcheck/detail/TestParams.h>

#include <cmath>

#include "api/resolve.hpp"
#include "formats/machine_keys.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

struct Problem {
  std::string workload;
  std::vector<std::string> definitions;
  PlacementOptions placement;
};

double size_up_to(double largest) {
  return std::round(
      std::pow(largest, *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 1001)) / 1000.0));
}

Problem any_problem() {
  Problem problem{*rc::gen::element<std::string>("stream-copy", "stream-triad", "dot", "jacobi3d",
                                                 "gemm", "spmv")};
  const auto define = [&](std::string_view name, double largest) {
    problem.definitions.push_back(fmt::format("{}={}", name, size_up_to(largest)));
  };
  if (problem.workload == "gemm") {
    for (const char* name : {"m", "n", "k"}) define(name, 2e4);
  } else if (problem.workload == "spmv") {
    define("rows", 1e7);
  } else {
    define("n", problem.workload == "jacobi3d" ? 700 : 1e9);
  }
  problem.definitions.push_back(*rc::gen::element<std::string>("precision=f64", "precision=f32"));
  problem.placement = {.on = *rc::gen::element(Device::cpu, Device::gpu),
                       .threads = static_cast<int>(size_up_to(64))};
  return problem;
}

/// With a fixed seed.
template <class Property>
void check_property(const Property& property) {
  const rc::detail::TestResult result = rc::detail::checkTestable(
      property, rc::detail::TestMetadata{}, rc::detail::TestParams{.seed = 1, .maxSuccess = 150});
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), message.str());
}

Prediction solve(const Machine& machine, const Problem& problem) {
  return predict_on(machine, load_workload(problem.workload), problem.placement,
                    problem.definitions);
}

TEST_CASE("times are finite, lie inside their interval and never beat the peaks") {
  const Machine machine = load_machine({.machine = "a100-sxm4-80gb"});
  const NodeType& node = machine.nodes[0];
  check_property([&] {
    const Problem problem = any_problem();
    const Prediction prediction = solve(machine, problem);
    const auto [time, low, high, bottleneck] = prediction.forecast;
    const bool gpu = problem.placement.on == Device::gpu;
    const int threads = prediction.target.placement.threads;
    RC_ASSERT(Seconds{} < low && low < time && time < high && std::isfinite(high.si()));
    RC_ASSERT(prediction.flops / time <= (gpu ? node.gpus[0].peak[Precision::f32].value()
                                              : node.cpu.peak(Precision::f32, threads)));
    RC_ASSERT(prediction.memory_traffic / time <=
              1.001 * (gpu ? node.gpus[0].memory.bandwidth.value()
                           : node.cpu.memory.bandwidth[Mix::load].at(threads)));
  });
}

TEST_CASE("better hardware is never slower") {
  const Machine machine = load_machine({.machine = "a100-sxm4-80gb"});
  check_property([&] {
    const Problem problem = any_problem();
    Machine better = machine;
    apply_setting(better, *rc::gen::element<std::string>(
                              "cpu.memory.bandwidth=450GB/s", "cpu.clock=4GHz",
                              "cpu.l3.size=256MiB", "cpu.l2.size=2MiB",
                              "gpu.memory.bandwidth=3TB/s", "gpu.clock=2GHz", "gpu.l2.size=96MiB"));
    RC_ASSERT(solve(better, problem).forecast.time.si() <=
              1.0001 * solve(machine, problem).forecast.time.si());
  });
}

}  // namespace
}  // namespace hetcast::test
