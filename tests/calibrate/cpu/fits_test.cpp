#include <algorithm>
#include <cmath>

#include "calibrate/cpu/blas_fit.hpp"
#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/cpu/validation_cases.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

TEST_CASE("a sweep gives the caches that no one reported") {
  Curve<Bytes, ByteRate> sweep;
  for (const Bytes size : ladder(8 * kibibyte, 256 * mebibyte, 3)) {
    const int misses = static_cast<int>(size > 65 * kibibyte) +
                       static_cast<int>(size > 1.01 * mebibyte) +
                       static_cast<int>(size > 33 * mebibyte);
    sweep.points.push_back({size.si(), 200e9 / std::exp2(misses)});
  }
  const std::vector<Bytes> sizes = find_cache_sizes(sweep);
  REQUIRE(sizes.size() == 3);
  CHECK(sizes[0].si() == near(65536));
  CHECK(sizes[2] / mebibyte == near(32));
}

TEST_CASE("a VM's share of a cache is where half of the sweep misses") {
  // 1, 2.5 and 4 ns per 100 bytes.
  const Curve<Bytes, ByteRate> sweep{
      {from(Origin::measured), {{4e6, 100e9}, {8e6, 40e9}, {16e6, 25e9}}}};
  const Cache cache{.size = {Bytes{300e6}, from(Origin::datasheet)},
                    .misses = {miss_curve(sweep, Bytes{300e6}, {Bytes{2e6}, ByteRate{100e9}},
                                          {Bytes{1e9}, ByteRate{25e9}})}};
  CHECK(cache.effective_size().si() == near(8e6));
}

TEST_CASE("overlap is the hidden share of equal work") {
  CHECK(fit_overlap(Seconds{1}, Seconds{1}, Seconds{1.3}) == near(0.7, 1e-4));
  CHECK(fit_overlap(Seconds{1}, Seconds{2}, Seconds{3}) < 1e-4);
  CHECK(fit_overlap(Seconds{3}, Seconds{4}, Seconds{5}) == near(2 - std::sqrt(2.0), 1e-4));
}

TEST_CASE("the BLAS fit recovers known costs, and keeps none below zero") {
  const Cpu cpu = machine_from(round_machine).nodes[0].cpu;
  const std::vector<RunCase> cases = blas_calibration_cases(cpu);
  const auto fit = [&](double call) {
    std::vector<RunResult> results;
    for (const RunCase& one : cases) {
      const Gemm gemm{one.precision, one.parameters.at("m"), one.parameters.at("n"),
                      one.parameters.at("k")};
      results.push_back({{Seconds{call} + gemm.flops() / FlopRate{50e9} +
                          gemm.inputs() / ByteRate{20e9} + gemm.output() / ByteRate{40e9}}});
    }
    return fit_blas(cases, results).f64;
  };
  CHECK(fit(1e-6).call.at(4).si() == near(1e-6));
  CHECK(fit(1e-6).rate.at(1).si() == near(50e9));
  CHECK(fit(1e-6).packing.at(1).si() == near(20e9));
  CHECK(fit(-1e-7).call.at(1) > Seconds{});
  for (const RunCase& validated : cpu_validation_cases("gemm", cpu, 1))
    CHECK(std::ranges::count(cases, validated.parameters, &RunCase::parameters) == 0);
}

}  // namespace
}  // namespace hetcast::test
