#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/machine/cpu.hpp"

namespace hetcast {

// The timed loops. Each is compiled for every instruction set, and the best is chosen at run time.

/// Runs `steps` steps of dependent operations, on one chain or on many. Returns the first chain's
/// last value.
struct ChainKernel {
  double (*run)(std::size_t steps) = nullptr;
  /// Instructions, or library calls, in one step.
  double per_step = 1;
};

struct OperationKernels {
  ChainKernel throughput;
  ChainKernel latency;
};

/// These would settle on a value that takes a fast path, so each step adds a constant as well.
constexpr bool has_extra_add(Operation operation) {
  return operation >= Operation::sqrt && operation <= Operation::sin;
}

struct ArithmeticKernels {
  int bits = 64;
  EnumArray<Operation, OperationKernels> f64;
  EnumArray<Operation, OperationKernels> f32;
  /// The f64 FMA throughput kernel, with an independent add beside each FMA.
  ChainKernel fma_with_add;
};

/// Scalar first, then each vector width that this CPU has.
[[nodiscard]] std::vector<ArithmeticKernels> arithmetic_kernels();

/// Arrays are whole blocks, each of this many doubles.
inline constexpr std::size_t stream_block = 256;

/// `a` is the array that is written, or the only one.
struct StreamArrays {
  double* a = nullptr;
  const double* b = nullptr;
  const double* c = nullptr;
  std::size_t length = 0;
};

/// On arrays of ones, each leaves ones. Only `Mix::nontemporal` needs aligned arrays.
using StreamKernel = void (*)(const StreamArrays& arrays, std::size_t passes);

struct StreamKernels {
  int bits = 64;
  EnumArray<Mix, StreamKernel> by_mix;
};

/// Scalar first, then each vector width.
[[nodiscard]] std::vector<StreamKernels> stream_kernels();

inline constexpr std::size_t most_streams = 32;

/// Reads `streams` (a power of two) parts of `data` side by side. Returns the doubles that it read.
std::size_t read_side_by_side(std::span<const double> data, std::size_t streams);

/// A copy that does other work for each line, as a stencil does.
struct Blend {
  std::span<double> target;
  /// Readable for `rereads * lag` values before this, too.
  const double* source = nullptr;
  /// Earlier lines of the source that are read again, `lag` values apart. A power of two, or none.
  std::size_t rereads = 0;
  std::size_t lag = 0;
  std::size_t fma_rounds = 0;
};

/// An empty `far` is skipped, which leaves the other work alone.
void run_blend(const Blend& work);

}  // namespace hetcast
