#pragma once

#include <cuda_runtime_api.h>

#include "calibrate/gpu/probe.hpp"

namespace hetcast {

/// What the threads of a kernel found when they checked their own results.
struct Tally {
  static constexpr unsigned counters = 64;
  /// On lines of their own, so that counting does not slow a kernel.
  struct alignas(128) Counter {
    unsigned long long count;
  };
  Counter done[counters];  // NOLINT(modernize-avoid-c-arrays): std::array is host code
  unsigned long long cycles;
  unsigned wrong;
};

struct ProbeLaunch {
  GpuProbe probe;
  bool dependent;
  unsigned blocks;
  /// Repeats for each block, which adds them to `Tally::done`.
  unsigned turns;
  /// The working set, in chunks, lines or words; and how far a block moves in a turn.
  unsigned extent;
  unsigned step;
  /// The words of element i sum to i + 1.
  uint4* source;
  uint4* target;
  Tally* tally;
};

/// A chase takes one word from each line.
inline constexpr unsigned chase_line_bytes = 128;

// These enqueue kernels on the default stream.

void launch_arithmetic(const ProbeLaunch& probe);
void launch_memory(const ProbeLaunch& probe);
void launch_fill(uint4* elements, unsigned count);
/// Checks `count` elements, and adds the blocks that did so to the tally. Returns their number.
unsigned launch_check(const uint4* elements, unsigned count, Tally* tally);
/// Links the lines of `probe.target` into one cycle.
void launch_chain(const ProbeLaunch& probe);
/// Adds the words that the atomics raised to the tally.
void launch_total(const ProbeLaunch& probe);

}  // namespace hetcast
