#pragma once

// Takes the place of the real file of this name, so that a C++ compiler builds the kernels.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>

#include <array>
#include <cmath>
#include <utility>

#include "tests/emulator/grid.hpp"

#undef __shared__
#define __shared__ static

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's
inline void __syncthreads() { hetcast::emulator::wait_for_block(); }
template <class T>
T __ldca(const T* address) {
  return *address;
}
template <class T>
T __ldcg(const T* address) {
  return *address;
}
template <class T>
T atomicAdd(T* address, T amount) {
  return std::exchange(*address, *address + amount);
}
// NOLINTEND(readability-identifier-naming)

inline long long clock64() { return hetcast::emulator::cycles(); }
inline float rsqrtf(float x) { return 1 / std::sqrt(x); }

/// Matrices whose entries are all equal, which is all that the kernels multiply.
namespace nvcuda::wmma {

// NOLINTBEGIN(readability-identifier-naming)
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}  // namespace precision

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  static constexpr int num_elements = 1;
  static constexpr int depth = K;
  std::array<float, 1> x;
};
// NOLINTEND(readability-identifier-naming)

template <class Fragment, class Value>
void fill_fragment(Fragment& matrix, Value value) {
  matrix.x[0] = static_cast<float>(value);
}

template <class Sum, class A, class B>
void mma_sync(Sum& result, const A& a, const B& b, const Sum& sum) {
  result.x[0] = sum.x[0] + A::depth * a.x[0] * b.x[0];
}

}  // namespace nvcuda::wmma

namespace hetcast {

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 blocks, dim3 threads, Arguments... arguments) {
  emulator::run_grid(blocks, threads, [&] { kernel(arguments...); });
}

}  // namespace hetcast
