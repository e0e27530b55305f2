#pragma once

#include <map>

#include "api/outline.hpp"

namespace hetcast {

/// What real runs showed of a workload's phases.
struct Anchoring {
  std::map<std::string, Correction> phases;
  /// On what the runs did and did not determine.
  std::vector<std::string> sentences;

  void apply(Workload& workload) const;
};

/// Fits the factors of each phase to the runs in `request.anchor`, if there are any, and leaves the
/// machine alone. `varied` are the names that a sweep sets.
[[nodiscard]] Anchoring anchor(const PredictRequest& request, const Outline& outline,
                               const std::vector<std::string>& varied = {});

}  // namespace hetcast
