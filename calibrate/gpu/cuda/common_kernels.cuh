#pragma once

// What the probes, the kernels of `validate --run` and those of its MPI programs share.

#include <cstddef>

#include "calibrate/gpu/cuda/device_code.cuh"

namespace hetcast {

inline constexpr unsigned block = 256;

inline unsigned blocks_for(std::size_t items, unsigned each = block) {
  return static_cast<unsigned>((items + each - 1) / each);
}

__device__ inline std::size_t thread_number() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

/// Thread 0 gets the sum of all threads' values.
template <class T>
__device__ T block_sum(T value) {
  __shared__ T partial[block];  // NOLINT(modernize-avoid-c-arrays)
  partial[threadIdx.x] = value;
  for (unsigned half = block / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  value = partial[threadIdx.x];
  __syncthreads();
  return value;
}

/// A thread takes a short column of points, so that it has several loads in flight.
inline constexpr unsigned column = 4;

template <class T>
__global__ void jacobi(T* __restrict__ next, const T* __restrict__ u, dim3 size) {
  const unsigned k = blockIdx.x * blockDim.x + threadIdx.x + 1;
  const unsigned j = blockIdx.y * blockDim.y + threadIdx.y + 1;
  const std::size_t row = size.x + 2;
  const std::size_t plane = row * (size.y + 2);
#pragma unroll
  for (unsigned step = 0; step < column; ++step) {
    const unsigned i = blockIdx.z * column + step + 1;
    const std::size_t at = i * plane + j * row + k;
    if (i <= size.z && j <= size.y && k <= size.x)
      next[at] =
          (u[at - plane] + u[at + plane] + u[at - row] + u[at + row] + u[at - 1] + u[at + 1]) *
          T(1.0 / 6);
  }
}

/// `size` counts the inner points, and its x is contiguous.
template <class T>
void launch_sweep(T* next, const T* u, dim3 size) {
  const dim3 threads(32, block / 32);
  launch(jacobi<T>,
         dim3(blocks_for(size.x, threads.x), blocks_for(size.y, threads.y),
              blocks_for(size.z, column)),
         threads, next, u, size);
}

}  // namespace hetcast
