#pragma once

#include "calibrate/gpu/cuda/device_code.cuh"
#include "calibrate/gpu/cuda/probe_kernels.hpp"

namespace hetcast {

__device__ inline void count(Tally* tally, unsigned long long amount) {
  atomicAdd(&tally->done[blockIdx.x % Tally::counters].count, amount);
}

/// Every thread ends with this, which also keeps its work from being optimised away.
__device__ inline void report(Tally* tally, bool right, unsigned turns) {
  if (!right) tally->wrong = 1;
  if (threadIdx.x == 0) count(tally, turns);
}

__device__ inline void report_cycles(const ProbeLaunch& probe, long long cycles) {
  if (probe.dependent && threadIdx.x == 0)
    probe.tally->cycles = static_cast<unsigned long long>(cycles);
}

}  // namespace hetcast
