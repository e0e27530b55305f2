#pragma once

#include <cuda_runtime_api.h>

namespace hetcast {

/// Bits that look random. Real data toggle more wires than zeros do, and so draw more power.
__host__ __device__ inline unsigned scramble(unsigned value) {
  // Two rounds of multiplying by 2^32 over the golden ratio, and folding the high half down.
  for (int round = 0; round < 2; ++round) {
    value = (value + 1) * 2654435761U;
    value ^= value >> 15;
  }
  return value;
}

}  // namespace hetcast
