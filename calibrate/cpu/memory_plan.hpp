#pragma once

#include "calibrate/cpu/topology.hpp"

namespace hetcast {

/// How much memory each part of a calibration takes.
struct MemoryPlan {
  Bytes arena_per_domain;
  Bytes largest_window;
};

/// Arrays of at least four times the caches, within `available`. Fails where that leaves them too
/// small to reach main memory.
[[nodiscard]] MemoryPlan plan_memory(const HostTopology& topology, Bytes available);

}  // namespace hetcast
