#pragma once

#include <vector>

namespace hetcast {

struct Sample {
  double index;
  /// How many indices it stands for.
  double weight;
};

/// At most `budget` indices whose weighted sum stands for the sum over 0 to count - 1. Exact when
/// count <= budget, and for cubics up to the rounding of each index to a whole number.
[[nodiscard]] std::vector<Sample> sample_indices(double count, int budget);

/// The budget of a sum inside one that had `budget`, so that nesting stays cheap.
[[nodiscard]] constexpr int inner_budget(int budget) { return budget > 16 ? budget / 4 : 2; }

inline constexpr int outermost_budget = 64;

}  // namespace hetcast
