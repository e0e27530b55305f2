#pragma once

#include <optional>

#include "model/estimate.hpp"

namespace hetcast {

/// What real runs showed of one step.
struct Correction {
  struct Part {
    double factor = 1;
    /// The relative error that replaces the model's. None where the runs did not depend on it.
    std::optional<double> spread;
  };

  Part work;
  /// Launches and forks, which tell little of the work's speed.
  Part start;
  /// The step's bottlenecks in the runs.
  EnumArray<Resource, bool> limits{};
};

/// time = work.factor * (time - start time) + start.factor * start time
/// Under a bottleneck that no run had, the factors may not hold, so the interval grows until it
/// holds the time without them.
[[nodiscard]] Estimate corrected(Estimate estimate, const Correction& correction, Notes* notes);

}  // namespace hetcast
