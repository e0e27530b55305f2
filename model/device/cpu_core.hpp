#pragma once

#include "model/estimate.hpp"
#include "model/kernel.hpp"
#include "model/machine/cpu.hpp"

namespace hetcast {

/// A core of one class, and the company it works in.
struct BusyCore {
  const Cpu& cpu;
  const CoreClass& kind;
  /// Threads at work on this class, and on the whole node.
  int class_threads = 1;
  int node_threads = 1;
  /// Threads of this rank.
  int team = 1;
};

/// The width at which `statement` runs: its own, or what a compiler would choose.
[[nodiscard]] int vector_bits(const LoopKernel& kernel, const Statement& statement, const Cpu& cpu);

/// Adds to `demand` what one thread's `kernel` costs with all its data in L1: arithmetic, loads and
/// stores, dependency chains, branch misses and atomics. Returns the sum over statements of the
/// slowest of the first three.
Seconds charge_core(Demand& demand, const LoopKernel& kernel, const BusyCore& core);

}  // namespace hetcast
