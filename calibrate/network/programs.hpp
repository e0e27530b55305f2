#pragma once

#include <mpi.h>

#include <map>
#include <string>
#include <utility>

namespace hetcast {

/// Wall time by phase. A phase is named like its step in the workload, with _ for each space.
class PhaseClock {
 public:
  /// Starts all ranks together.
  void start() {
    MPI_Barrier(MPI_COMM_WORLD);
    last_ = MPI_Wtime();
  }
  /// The time since the last call went into `phase`.
  void charge(std::string_view phase) {
    const double now = MPI_Wtime();
    seconds_[phase] += now - std::exchange(last_, now);
  }
  [[nodiscard]] const std::map<std::string_view, double>& seconds() const { return seconds_; }

 private:
  double last_ = 0;
  std::map<std::string_view, double> seconds_;
};

// MPI programs, on OpenMP or CUDA. Each returns whether its result is right.

/// The classes S, W, A and B are 0 to 3.
bool run_ep(std::size_t problem_class, PhaseClock& clock);
bool run_cg(std::size_t problem_class, PhaseClock& clock);
bool run_jacobi(std::size_t n, PhaseClock& clock);

/// Times the program `name` at several sizes, and reports each phase. False if there is none such.
bool run_program(const std::string& name, int threads, std::size_t local_rank);

}  // namespace hetcast
