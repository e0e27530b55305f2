#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace hetcast {

// Scalar loops on addresses and branches, which need no vector instructions.

/// Links every `spacing`th word of `words` into one random cycle.
void link_cycle(std::span<void*> words, std::size_t spacing, std::uint64_t seed);

/// Follows `steps` links, and returns where it ends.
[[nodiscard]] void* chase(void* start, std::size_t steps);

inline constexpr std::size_t gathers_per_step = 4;

/// Sums independent loads from random places. `state` carries on from call to call.
[[nodiscard]] double gather(std::span<const double> data, std::size_t steps, std::uint64_t& state);

/// Sums `rows` (a multiple of 4) elements that lie `pitch` apart, for each of `columns` starts
/// `shift` apart.
[[nodiscard]] double walk_columns(const double* data, std::size_t rows, std::size_t pitch,
                                  std::size_t columns, std::size_t shift);

/// Loads each of `words` (a multiple of 16) into an integer register, `passes` times.
void read_words(std::span<const std::uint32_t> words, std::size_t passes);

/// Branches on a random bit of `mask`, so that a zero mask is always foreseen. Returns those taken.
[[nodiscard]] std::size_t branch(std::size_t steps, std::uint64_t mask);

}  // namespace hetcast
