#pragma once

#include <string>
#include <vector>

#include "model/machine/cpu.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

/// Sentences that explain an estimate. Laws write them only when given somewhere to put them.
using Notes = std::vector<std::string>;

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
