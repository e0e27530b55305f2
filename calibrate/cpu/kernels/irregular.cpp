#include "calibrate/cpu/kernels/irregular.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <vector>

namespace hetcast {
namespace {

/// Knuth's MMIX generator: two instructions, so that it stays out of the timing.
std::uint64_t next_random(std::uint64_t& state) {
  return state = state * 6364136223846793005U + 1442695040888963407U;
}

}  // namespace

void link_cycle(std::span<void*> words, std::size_t spacing, std::uint64_t seed) {
  std::vector<std::uint32_t> order((words.size() + spacing - 1) / spacing);
  std::ranges::iota(order, 0);
  std::ranges::shuffle(order, std::mt19937_64(seed));
  std::uint32_t previous = order.back();
  for (const std::uint32_t node : order) {
    words[previous * spacing] = static_cast<void*>(&words[node * spacing]);
    previous = node;
  }
}

void* chase(void* start, std::size_t steps) {
  for (std::size_t step = 0; step < steps; ++step) start = *static_cast<void**>(start);
  return start;
}

double gather(std::span<const double> data, std::size_t steps, std::uint64_t& state) {
  std::array<std::uint64_t, gathers_per_step> streams{};
  std::array<double, gathers_per_step> sums{};
  for (std::uint64_t& stream : streams) stream = next_random(state) * 0x9E3779B97F4A7C15U;
  for (std::size_t step = 0; step < steps; ++step) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < gathers_per_step; ++i)
      sums[i] += data[((next_random(streams[i]) >> 34) * data.size()) >> 30];
  }
  return std::reduce(sums.begin(), sums.end());
}

double walk_columns(const double* data, std::size_t rows, std::size_t pitch, std::size_t columns,
                    std::size_t shift) {
  std::array<double, 4> sums{};
  for (std::size_t column = 0; column < columns; ++column) {
    for (std::size_t row = 0; row < rows; row += sums.size()) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] += data[column * shift + (row + i) * pitch];
    }
  }
  return std::reduce(sums.begin(), sums.end());
}

void read_words(std::span<const std::uint32_t> words, std::size_t passes) {
  constexpr std::size_t unroll = 16;
  for (std::size_t pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < words.size(); i += unroll) {
#pragma GCC unroll 16
      for (std::size_t k = 0; k < unroll; ++k) asm volatile("" : : "r"(words[i + k]) : "memory");
    }
  }
}

std::size_t branch(std::size_t steps, std::uint64_t mask) {
  static thread_local std::uint64_t carried = 1;
  std::uint64_t state = carried;
  std::size_t taken = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    if ((next_random(state) & mask) != 0) {
      ++taken;
      asm volatile("");  // keeps this a branch
    }
  }
  carried = state;
  return taken;
}

}  // namespace hetcast
