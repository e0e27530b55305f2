#pragma once

#include <map>

#include "api/outline.hpp"

namespace hetcast {

/// What real runs showed of a workload's phases.
struct Anchoring {
  struct Phase {
    double factor = 1;
    /// None where the runs did not depend on it.
    std::optional<double> spread;
  };

  std::map<std::string, Phase> phases;
  /// On what the runs did and did not determine.
  std::vector<std::string> sentences;

  void apply(Workload& workload) const;
};

/// Fits a factor for each phase to the runs in `request.anchor`, if there are any, and leaves the
/// machine alone. `varied` are the names that a sweep sets.
[[nodiscard]] Anchoring anchor(const PredictRequest& request, const Outline& outline,
                               const std::vector<std::string>& varied = {});

}  // namespace hetcast
