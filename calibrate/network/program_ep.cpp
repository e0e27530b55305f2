// The EP kernel, from its specification (Bailey and others, The NAS Parallel Benchmarks, 1994).

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "calibrate/network/programs.hpp"

namespace hetcast {
namespace {

constexpr std::uint64_t multiplier = 1220703125;
constexpr std::uint64_t low_46_bits = (std::uint64_t{1} << 46) - 1;
constexpr std::size_t batch = 1024;

std::uint64_t state_after(std::uint64_t steps) {
  std::uint64_t state = 271828183;
  for (std::uint64_t power = multiplier; steps > 0;
       steps /= 2, power = power * power & low_46_bits) {
    if (steps % 2 == 1) state = state * power & low_46_bits;
  }
  return state;
}

}  // namespace

bool run_ep(std::size_t problem_class, PhaseClock& clock) {
  int rank = 0;
  int ranks = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const std::int64_t batches =
      (std::int64_t{1} << (24 + problem_class)) / static_cast<std::int64_t>(batch);
  // The two sums, and the counts of ten rings.
  std::array<double, 12> all{};
  double* const sums = all.data();
  clock.start();
#pragma omp parallel for reduction(+ : sums[ : 12])
  for (std::int64_t turn = rank; turn < batches; turn += ranks) {
    std::array<std::array<double, 3>, batch>
        points;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::uint64_t state = state_after(2 * batch * static_cast<std::uint64_t>(turn));
    const auto next = [&] {
      return static_cast<double>(
                 static_cast<std::int64_t>(state = state * multiplier & low_46_bits)) *
                 0x1p-45 -
             1;
    };
    std::size_t inside = 0;
    for (std::size_t i = 0; i < batch; ++i) {
      const double x = next();
      const double y = next();
      points[inside] = {x, y, x * x + y * y};
      inside += x * x + y * y <= 1 ? 1 : 0;
    }
    double sum_x = 0;
    double sum_y = 0;
    for (std::size_t i = 0; i < inside; ++i) {
      const auto [x, y, square] = points[i];
      const double scale = std::sqrt(-2 * std::log(square) / square);
      sum_x += x * scale;
      sum_y += y * scale;
      ++sums[2 + static_cast<int>(std::max(std::abs(x), std::abs(y)) * scale)];
    }
    sums[0] += sum_x;
    sums[1] += sum_y;
  }
  clock.charge("pairs");
  MPI_Allreduce(MPI_IN_PLACE, sums, 12, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  clock.charge("sum");
  constexpr std::array published{std::array{-3.247834652034740e3, -6.958407078382297e3},
                                 std::array{-2.863319731645753e3, -6.320053679109499e3}};
  return std::abs(sums[0] / published.at(problem_class)[0] - 1) < 1e-8 &&
         std::abs(sums[1] / published.at(problem_class)[1] - 1) < 1e-8;
}

}  // namespace hetcast
