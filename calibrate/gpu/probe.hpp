#pragma once

// What the sweeps and the CUDA kernels agree on. nvcc reads it too, so it is C++17.

namespace hetcast {

enum class GpuProbe {
  // A repeat is `probe_steps` operations in each chain of each thread, or warp.
  fma_f32,
  fma_f64,
  sfu,
  mma_f16,
  mma_bf16,
  mma_tf32,
  mma_f64,
  // A repeat is one chunk for each block.
  read_shared,
  read_l1,
  read,
  read_strided,
  read_gathered,
  copy,
  // A repeat is one add for each thread.
  atomic_spread,
  atomic_contended,
  // A repeat is `probe_steps` dependent loads.
  chase_shared,
  chase,
  /// A repeat is `spin_cycles`.
  spin,
  // A repeat is one empty kernel; the host waits for the last, or for each.
  launch,
  synchronize
};

inline constexpr unsigned probe_block = 256;
inline constexpr unsigned probe_steps = 64;
inline constexpr unsigned vector_chains = 8;
inline constexpr unsigned tensor_chains = 4;
inline constexpr unsigned spin_cycles = 1000;

/// A thread reads four elements of 16 bytes at a time.
inline constexpr unsigned element_bytes = 16;
inline constexpr unsigned loads_in_flight = 4;
inline constexpr unsigned chunk_elements = probe_block * loads_in_flight;
inline constexpr unsigned chunk_bytes = chunk_elements * element_bytes;
inline constexpr unsigned sector_bytes = 32;

}  // namespace hetcast
