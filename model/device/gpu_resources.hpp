#pragma once

#include "model/device/context.hpp"
#include "model/estimate.hpp"

namespace hetcast {

// What every GPU law shares: the power limit, the caches, and how resources combine.

/// The share of the boost clock that the power limit leaves to work that keeps these units busy.
[[nodiscard]] double sustained_share(const Gpu& gpu, Precision precision, bool tensor);

/// The share of a repeated sweep over `working_set` that misses `cache`.
[[nodiscard]] double miss_share(const GpuCache& cache, Bytes working_set);

/// Bytes that leave the SMs.
struct Traffic {
  Bytes read;
  Bytes written;
  /// The data that passes between two uses of the same byte.
  Bytes distance;
  /// The share of a plain stream's bandwidth that they get.
  double efficiency = 1;
  const Provenance* source = nullptr;
};

void charge_l2(Demand& demand, const Gpu& gpu, Bytes bytes);

/// Charges L3 and memory for what misses L2. Returns the bytes that reach memory.
Bytes charge_beyond_l2(Demand& demand, const Gpu& gpu, const Traffic& traffic);

/// Both of the above.
Bytes charge_traffic(Demand& demand, const Gpu& gpu, const Traffic& traffic);

/// The time of a dependent load from a working set of that size, which L1 does not hold.
[[nodiscard]] Seconds load_latency(const Gpu& gpu, Bytes working_set);

/// Launches, then the slowest unit. Units that take nearly the same time delay each other, which a
/// p-norm expresses.
[[nodiscard]] Estimate gpu_time(const Demand& demand, double law_spread, Flops flops,
                                Bytes memory_traffic);

}  // namespace hetcast
