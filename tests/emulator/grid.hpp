#pragma once

#include <vector_types.h>

#include <functional>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's
inline dim3 gridDim;
inline dim3 blockDim;
inline uint3 blockIdx;
inline uint3 threadIdx;
// NOLINTEND(readability-identifier-naming)

namespace hetcast::emulator {

/// So high that no CPU beats the limits which follow from it.
inline constexpr int kilohertz = 1'000'000'000;
long long cycles();

/// Whether the environment variable EMULATED_FAULT is `name`.
bool has_fault(std::string_view name);

/// Runs `thread` for each thread of each block, one at a time.
void run_grid(dim3 blocks, dim3 threads, const std::function<void()>& thread);
void wait_for_block();

}  // namespace hetcast::emulator
