// The kernels that `validate --run` times, written as a competent port would be.

#include <cmath>
#include <type_traits>

#include "calibrate/gpu/cuda/common_kernels.cuh"
#include "calibrate/gpu/cuda/reference_kernels.hpp"

namespace hetcast {
namespace {

/// Values that one thread of a stream takes, a block apart.
template <class T>
constexpr unsigned per_thread = 32 / sizeof(T);

/// Calls `use` with a null pointer to the C++ type of `type`.
template <class Use>
void with_real(cudaDataType type, const Use& use) {
  if (type == CUDA_R_64F) use(static_cast<double*>(nullptr));
  if (type == CUDA_R_32F) use(static_cast<float*>(nullptr));
}

template <class Use>
void with_any(cudaDataType type, const Use& use) {
  with_real(type, use);
  if (type == CUDA_R_16F) use(static_cast<__half*>(nullptr));
  if (type == CUDA_R_16BF) use(static_cast<__nv_bfloat16*>(nullptr));
}

template <class T>
T* as(T* /*tag*/, void* values) {
  return static_cast<T*>(values);
}
template <class T>
const T* as(T* /*tag*/, const void* values) {
  return static_cast<const T*>(values);
}

template <class T>
__global__ void fill(T* values, std::size_t count, unsigned seed) {
  if (const std::size_t i = thread_number(); i < count)
    values[i] = T(static_cast<float>(entry(i, seed)));
}

template <class T>
__global__ void widen(const T* value, double* result) {
  if constexpr (sizeof(T) == sizeof(double)) {
    *result = *value;
  } else {
    *result = static_cast<float>(*value);
  }
}

__global__ void make_pattern(BandMatrix matrix, int* row_starts, int* columns) {
  const auto row = static_cast<int>(thread_number());
  if (row <= matrix.rows) row_starts[row] = row * matrix.per_row;
  for (int i = 0; row < matrix.rows && i < matrix.per_row; ++i)
    columns[row * matrix.per_row + i] = matrix.column(row, i);
}

template <class T, bool Triad>
__global__ void stream(T* __restrict__ a, const T* __restrict__ b, const T* __restrict__ c,
                       std::size_t n) {
  const std::size_t first = std::size_t{blockIdx.x} * block * per_thread<T> + threadIdx.x;
  T values[per_thread<T>] = {};  // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
  for (std::size_t j = 0; j < per_thread<T>; ++j) {
    if (const std::size_t i = first + j * block; i < n)
      values[j] = Triad ? b[i] + T(triad_factor) * c[i] : b[i];
  }
#pragma unroll
  for (std::size_t j = 0; j < per_thread<T>; ++j) {
    if (const std::size_t i = first + j * block; i < n) a[i] = values[j];
  }
}

/// Each block sums a[i] * b[i], or else a[i], over its share.
template <class T, bool Products>
__global__ void sum(const T* __restrict__ a, const T* __restrict__ b, std::size_t n, T* sums) {
  T total = 0;
  for (std::size_t first = std::size_t{blockIdx.x} * block * per_thread<T> + threadIdx.x; first < n;
       first += std::size_t{gridDim.x} * block * per_thread<T>) {
    T terms[per_thread<T>] = {};  // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
    for (std::size_t j = 0; j < per_thread<T>; ++j) {
      if (const std::size_t i = first + j * block; i < n) terms[j] = Products ? a[i] * b[i] : a[i];
    }
    for (const T term : terms) total += term;
  }
  total = block_sum(total);
  if (threadIdx.x == 0) sums[blockIdx.x] = total;
}

/// A thread takes a body; or, where they are too few to fill a GPU, a whole block does.
template <class T, bool Shared>
__global__ void attract(T* __restrict__ forces, const T* __restrict__ bodies, unsigned n) {
  const std::size_t i = Shared ? blockIdx.x : thread_number();
  if (i >= n) return;
  const T* const x = bodies;
  const T* const y = x + n;
  const T* const z = y + n;
  const T* const mass = z + n;
  T fx = 0;
  T fy = 0;
  T fz = 0;
#pragma unroll 4
  for (unsigned j = Shared ? threadIdx.x : 0; j < n; j += Shared ? block : 1) {
    const T dx = x[j] - x[i];
    const T dy = y[j] - y[i];
    const T dz = z[j] - z[i];
    const T squared = T(softening) + dx * dx + dy * dy + dz * dz;
    const T weight = mass[j] / (squared * std::sqrt(squared));
    fx += dx * weight;
    fy += dy * weight;
    fz += dz * weight;
  }
  if constexpr (Shared) {
    fx = block_sum(fx);
    fy = block_sum(fy);
    fz = block_sum(fz);
    if (threadIdx.x != 0) return;
  }
  forces[i] = fx;
  forces[n + i] = fy;
  forces[n + (n + i)] = fz;
}

template <class Pointer>
using Value = std::remove_pointer_t<Pointer>;

}  // namespace

void launch_entries(cudaDataType type, void* values, std::size_t count, unsigned seed) {
  with_any(type, [&](auto* tag) {
    launch(fill<Value<decltype(tag)>>, blocks_for(count), block, as(tag, values), count, seed);
  });
}

void launch_widen(cudaDataType type, const void* values, std::size_t i, double* result) {
  with_any(type, [&](auto* tag) {
    launch(widen<Value<decltype(tag)>>, 1, 1, as(tag, values) + i, result);
  });
}

void launch_pattern(BandMatrix matrix, int* row_starts, int* columns) {
  launch(make_pattern, blocks_for(static_cast<std::size_t>(matrix.rows) + 1), block, matrix,
         row_starts, columns);
}

void launch_stream(cudaDataType type, void* a, const void* b, const void* c, std::size_t n) {
  with_real(type, [&](auto* tag) {
    using T = Value<decltype(tag)>;
    launch(c != nullptr ? stream<T, true> : stream<T, false>, blocks_for(n, block * per_thread<T>),
           block, as(tag, a), as(tag, b), as(tag, c), n);
  });
}

void launch_dot(cudaDataType type, const void* a, const void* b, std::size_t n, void* sums,
                unsigned blocks) {
  with_real(type, [&](auto* tag) {
    using T = Value<decltype(tag)>;
    launch(sum<T, true>, blocks, block, as(tag, a), as(tag, b), n, as(tag, sums));
    launch(sum<T, false>, 1, block, as(tag, sums), tag, std::size_t{blocks},
           as(tag, sums) + blocks);
  });
}

void launch_jacobi(cudaDataType type, void* next, const void* u, unsigned n) {
  with_real(type, [&](auto* tag) { launch_sweep(as(tag, next), as(tag, u), dim3(n, n, n)); });
}

void launch_forces(cudaDataType type, void* forces, const void* bodies, unsigned n, bool shared) {
  with_real(type, [&](auto* tag) {
    using T = Value<decltype(tag)>;
    launch(shared ? attract<T, true> : attract<T, false>, shared ? n : blocks_for(n), block,
           as(tag, forces), as(tag, bodies), n);
  });
}

}  // namespace hetcast
