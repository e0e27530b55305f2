#pragma once

#include "calibrate/helper_process.hpp"
#include "calibrate/helper_protocol.hpp"
#include "model/workload/workload.hpp"

namespace hetcast {

struct RunPlan {
  /// Shown with the progress.
  std::string task;
  int visits = 1;
  /// Of one visit to one case.
  Seconds duration;
  /// For the helper of GPUs.
  std::size_t gpu = 0;
};

struct RunAnswer {
  std::vector<RunResult> results;
  /// The name of the CPU or GPU, and its cores or SMs.
  std::string device;
  int cores = 0;
  std::string library;
  std::string uuid;
  /// The size of a CPU's L2, where the system reports it.
  std::string l2;
};

[[nodiscard]] RunAnswer run_cases(const Helper& helper, std::span<const RunCase> cases,
                                  const RunPlan& plan);

/// The -D options that describe `one` to its workload.
[[nodiscard]] std::vector<std::string> definitions_of(const RunCase& one, const Workload& workload);

/// The GPUs that this process can use, or why there are none.
struct FoundGpus {
  std::size_t count = 0;
  std::string absent;
};

[[nodiscard]] FoundGpus find_gpus();

}  // namespace hetcast
