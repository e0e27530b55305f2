#pragma once

#include "source/evaluator.hpp"

namespace hetcast {

/// An iteration that stands for `weight` others.
struct WeightedIteration {
  Iteration at;
  double weight = 1;
  /// A bit for each loop in whose later half it lies.
  unsigned late = 0;
};

/// The iterations by which a loop's body is judged. Their number does not grow with any size.
struct IterationSamples {
  std::vector<WeightedIteration> spread;
  /// The first and last of each loop, where addresses are extreme.
  std::vector<Iteration> corners;
  /// One well inside, where strides are read, and the trips of each loop there.
  Iteration centre;
  std::vector<Whole> centre_trips;
};

/// The samples of `loop`, or of a launch's axis if it is null, given how often it runs `around`
/// each sample. The spread is exact for few iterations, and for anything linear in the index.
[[nodiscard]] IterationSamples sample_inside(const IterationSamples& around, const llvm::Loop* loop,
                                             const std::function<double(const Iteration&)>& trips,
                                             std::size_t budget);

}  // namespace hetcast
