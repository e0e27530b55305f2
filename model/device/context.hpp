#pragma once

#include "model/estimate.hpp"
#include "model/machine/cpu.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

struct CpuContext {
  const Cpu& cpu;
  /// Per rank.
  int threads = 1;
  /// On this node, all running the same kernel.
  int ranks = 1;
  /// Other data that this rank touches between two calls. Infinite for a cold call.
  Bytes between_calls;
  Notes* notes = nullptr;
};

struct GpuContext {
  const Gpu& gpu;
  Bytes between_calls;
  Notes* notes = nullptr;
};

}  // namespace hetcast
