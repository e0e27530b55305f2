#pragma once

#include "calibrate/helper_process.hpp"
#include "calibrate/helper_protocol.hpp"

namespace hetcast {

struct RunPlan {
  /// Shown with the progress.
  std::string task;
  int visits = 1;
  /// Of one visit to one case.
  Seconds duration;
};

struct RunAnswer {
  std::vector<RunResult> results;
  std::string cpu;
  int cores = 0;
  std::string library;
};

[[nodiscard]] RunAnswer run_cases(const Helper& helper, std::span<const RunCase> cases,
                                  const RunPlan& plan);

}  // namespace hetcast
