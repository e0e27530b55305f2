#pragma once

#include <span>

#include "predict/evaluation.hpp"

namespace hetcast {

/// One piece of work at one size, on the two devices.
struct PortQuestion {
  /// On all cores, and on the GPU.
  const Workload& ported;
  /// Source code as it is threaded now, which may be faster on the CPU. Otherwise the same.
  const Workload& as_written;
  const Arguments& arguments;
  const Target& cpu;
  const Target& gpu;
  double calls = 1;
};

[[nodiscard]] double speedup_of(const PortQuestion& question);

/// Fills in the speed-ups, the verdict, the break-even calls and the order, from `advice.cpu` and
/// `advice.gpu`.
void weigh(PortAdvice& advice, const PortQuestion& question);

/// Whether each kernel has a parallel outer loop, by name.
[[nodiscard]] std::vector<PortedNest> nests_of(Workload workload);

/// The sizes from which on the speed-up stays above 1, between those of an ascending `ladder`.
[[nodiscard]] std::vector<std::pair<std::string, double>> break_even(
    std::span<const SizedSpeedup> ladder);

}  // namespace hetcast
