#pragma once

#include "model/workload/binding.hpp"
#include "predict/target.hpp"

namespace hetcast {

struct Problem {
  const Workload& workload;
  const Arguments& arguments;
  const Target& target;
  Model model = Model::three_level;
};

/// The name of the phase that is a step's own work, or the copies that it forces.
inline std::string phase_name(const Step& step, bool copies) {
  return copies ? "copies for " + step.name : step.name;
}

/// What one step of the workload cost over the whole run.
struct StepCost {
  const Step* step;
  /// The copies that it forced between host and GPU, as opposed to its own work.
  bool copies;
  Estimate estimate;
  std::vector<std::string> notes;
};

struct EvaluationOptions {
  /// Every kernel finds the caches empty.
  bool cold = false;
  /// Also time the first upload and the last download.
  bool transfers = true;
  /// Where to record each step's cost, if anywhere.
  std::vector<StepCost>* steps = nullptr;
};

struct Evaluation {
  Estimate run;
  /// The first upload and the last download.
  Seconds transfers;
  std::vector<double> values;
  double gpu_share = 1;
};

/// A value for every slot, with those that the target decides.
[[nodiscard]] std::vector<double> values_of(const Problem& problem);

/// Walks the workload's tree. The cost grows with neither iterations nor ranks. A hybrid run gets
/// the split that ends soonest, transfers included.
[[nodiscard]] Evaluation evaluate(const Problem& problem, const EvaluationOptions& options = {});

}  // namespace hetcast
