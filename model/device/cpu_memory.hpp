#pragma once

#include "model/device/cpu_core.hpp"

namespace hetcast {

struct MemoryCost {
  /// The levels beyond L1 together, with their measured overlap.
  Seconds streaming;
  /// The L1 time of the same bytes, which the measured bandwidths already contain.
  Seconds included_core_time;
  /// To and from main memory.
  Bytes traffic;
  Bytes footprint;
};

/// Adds to `demand` what one thread's `kernel` costs in each level beyond L1, and in latency.
MemoryCost charge_memory(Demand& demand, const LoopKernel& kernel, const BusyCore& core,
                         Bytes between_calls);

/// The exponent p for which (a^p + b^p)^(1/p) hides `overlap` of b when a equals b.
[[nodiscard]] double overlap_exponent(double overlap);

}  // namespace hetcast
