#pragma once

#include <functional>
#include <span>

#include "formats/machine_keys.hpp"
#include "predict/evaluation.hpp"

namespace hetcast {

/// A measured run on the machine that is being fitted.
struct Observation {
  const Workload* workload;
  Arguments arguments;
  const Target* target;
  Seconds measured;
};

struct FitRules {
  /// Which figures may move.
  std::function<bool(const MachineKey&)> adjustable;
  /// Whether GPU timings may hold a constant time of the program that took them.
  bool harness = true;
};

/// Rates, times and efficiencies, as opposed to sizes and the shapes of curves.
[[nodiscard]] bool is_performance_figure(const MachineKey& key);

/// Adjusts `machine`, which the observations' targets point to, and judges it by 5-fold
/// cross-validation.
MachineFit fit_machine(Machine& machine, std::span<const Observation> observations,
                       const FitRules& rules);

}  // namespace hetcast
