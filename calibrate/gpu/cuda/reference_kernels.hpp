#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>

#include <cstddef>

#include "calibrate/gpu/cuda/scramble.hpp"

namespace hetcast {

/// Test data repeat with this prime period, so that the host can check a long sum quickly.
inline constexpr unsigned entry_period = 65521;

/// Element `i` of the test array `seed`: uniform in [-1, 1), and exact in f32.
__host__ __device__ inline double entry(std::size_t i, unsigned seed) {
  return (scramble(static_cast<unsigned>(i % entry_period) + seed * entry_period) >> 8) /
             8388608.0 -
         1;
}

/// A square CSR matrix whose rows have `per_row` entries, scattered over `band` columns.
struct BandMatrix {
  int rows;
  int per_row;
  int band;

  /// Ascending in `position`.
  __host__ __device__ int column(int row, int position) const {
    const int centred = row < band / 2 ? 0 : row - band / 2;
    const int first = centred < rows - band ? centred : rows - band;
    const int width = band / per_row;
    return first + position * width +
           static_cast<int>(scramble(static_cast<unsigned>(row * per_row + position)) %
                            static_cast<unsigned>(width));
  }
};

inline constexpr double triad_factor = 0.5;
inline constexpr double softening = 0.01;

// These enqueue kernels on the default stream. Only the first two take the 16-bit types.

void launch_entries(cudaDataType type, void* values, std::size_t count, unsigned seed);
void launch_widen(cudaDataType type, const void* values, std::size_t i, double* result);
void launch_pattern(BandMatrix matrix, int* row_starts, int* columns);
/// a = b, or with `c`, a = b + triad_factor c.
void launch_stream(cudaDataType type, void* a, const void* b, const void* c, std::size_t n);
/// Leaves the result in `sums[blocks]`, after a sum for each block.
void launch_dot(cudaDataType type, const void* a, const void* b, std::size_t n, void* sums,
                unsigned blocks);
/// Over (n + 2)^3 points.
void launch_jacobi(cudaDataType type, void* next, const void* u, unsigned n);
/// `bodies` holds x, y, z and the masses, and `forces` three components, each `n` long. With
/// `shared`, each body gets a whole block.
void launch_forces(cudaDataType type, void* forces, const void* bodies, unsigned n, bool shared);

}  // namespace hetcast
