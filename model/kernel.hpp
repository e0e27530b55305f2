#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <variant>
#include <vector>

#include "model/precision.hpp"

namespace hetcast {

// Kernels as the device laws see them: one rank's share, with every size a number.

struct Loop {
  /// The mean, where the bounds move with an outer index.
  double trips = 1;
  bool parallel = false;
  /// Non-zero where the data decide the trip count, as in the rows of a sparse matrix.
  double trips_stddev = 0;
  /// The slowest thread's work over the mean, for a parallel loop of unequal iterations.
  double imbalance = 1;
};

enum class AccessMode { read, write, atomic };

/// `random` falls anywhere in a window; `chase` does too, and needs the previous load's value.
enum class Pattern { affine, random, chase };
constexpr auto names_of(Pattern /*tag*/) { return spellings("affine", "random", "chase"); }

struct Access {
  std::size_t array = 0;
  AccessMode mode = AccessMode::read;
  Bytes element;
  /// Bytes from the start of the array, in the first iteration.
  double offset = 0;
  /// Bytes per iteration of each enclosing loop, outermost first.
  std::vector<double> strides;
  Pattern pattern = Pattern::affine;
  /// The span of an irregular access. It slides with `strides`.
  Bytes window;
  bool integer = false;
};

/// As `vector_bits`: vectorised, at the width that compilers pick for the CPU that runs it.
inline constexpr int native_bits = 0;

/// The work of one iteration of the innermost of `loops`.
struct Statement {
  /// Positions in `LoopKernel::loops`, outermost first.
  std::vector<std::size_t> loops;
  std::vector<Access> accesses;
  OperationCounts operations;
  /// The operations that each iteration must finish before the next can use their result.
  OperationCounts chain;
  /// Makes the chain a reduction, which is split over this many vector registers.
  std::optional<double> accumulators;
  /// The operations of one iteration that wait for each other longest.
  OperationCounts path;
  /// The width of the compiled form, 64 for scalar. Without it the law decides as a compiler would.
  std::optional<int> vector_bits;
  /// The vectorised loop calls exp, log and sin once for each lane.
  bool scalar_calls = false;
  /// On a GPU: accesses to shared memory, with each bank conflict as one more; and barriers.
  double shared_accesses = 0;
  double barriers = 0;

  /// The position of `loop` among `loops`, or their number if it is not one of them.
  [[nodiscard]] std::size_t depth_of(std::size_t loop) const {
    return static_cast<std::size_t>(std::ranges::find(loops, loop) - loops.begin());
  }
};

/// How a kernel is launched on a GPU, as far as the user has said.
struct GpuLaunch {
  /// Threads along x, y and z: one for each iteration of the innermost parallel loop, and outwards.
  std::vector<double> block;
  std::optional<double> registers;
  /// Per block.
  Bytes shared_memory;
};

struct LoopKernel {
  Precision precision = Precision::f64;
  std::vector<Loop> loops;
  std::vector<Statement> statements;
  /// By `Access::array`.
  std::vector<Bytes> array_sizes;
  GpuLaunch launch;
};

/// C(m x n) = op(A)(m x k) op(B)(k x n), column-major, `batch` times.
struct Gemm {
  Precision precision = Precision::f64;
  double m = 1;
  double n = 1;
  double k = 1;
  double batch = 1;
  bool trans_a = false;
  bool trans_b = false;

  [[nodiscard]] Flops flops() const { return Flops{2 * m * n * k * batch}; }
  [[nodiscard]] Bytes inputs() const { return (m * k + k * n) * batch * size_of(precision); }
  [[nodiscard]] Bytes output() const { return m * n * batch * size_of(precision); }
};

/// y = A x for a CSR matrix with 32-bit indices.
struct Spmv {
  Precision precision = Precision::f64;
  double rows = 1;
  double cols = 1;
  double nnz = 1;
  double row_max = 1;
  double row_stddev = 0;
  /// The columns over which one row's entries scatter, where known.
  std::optional<double> band;
};

/// A forward convolution of NCHW images, without bias.
struct Conv2d {
  struct Axis {
    double input = 1;
    double kernel = 1;
    double stride = 1;
    double pad = 0;

    [[nodiscard]] double output() const {
      return std::max(0.0, std::floor((input + 2 * pad - kernel) / stride) + 1);
    }
  };

  Precision precision = Precision::f64;
  double batch = 1;
  double in_channels = 1;
  double out_channels = 1;
  Axis height;
  Axis width;

  /// The same sums as one product, with a column for each output pixel.
  [[nodiscard]] Gemm as_gemm() const {
    return {precision, out_channels, batch * height.output() * width.output(),
            in_channels * height.kernel * width.kernel};
  }
  [[nodiscard]] Bytes inputs() const {
    return in_channels *
           (batch * height.input * width.input + out_channels * height.kernel * width.kernel) *
           size_of(precision);
  }
};

/// `batch` transforms. The first length is the contiguous one.
struct Fft {
  Precision precision = Precision::f64;
  std::array<double, 3> lengths{1, 1, 1};
  double batch = 1;
  /// Real input, which halves the data.
  bool real = false;

  /// Complex values in all.
  [[nodiscard]] double values() const {
    return lengths[0] * lengths[1] * lengths[2] * batch / (real ? 2 : 1);
  }
  [[nodiscard]] Bytes size() const { return 2 * values() * size_of(precision); }
  /// By the convention 5 N log2 N.
  [[nodiscard]] Flops flops() const {
    return Flops{5 * values() * std::log2(lengths[0] * lengths[1] * lengths[2])};
  }
};

/// Each row is reduced to a few sums, and then rescaled by them.
struct RowNorm {
  enum class Kind { softmax, layernorm };

  Precision precision = Precision::f64;
  Kind kind = Kind::softmax;
  double rows = 1;
  double cols = 1;

  [[nodiscard]] Bytes size() const { return rows * cols * size_of(precision); }
  [[nodiscard]] Flops flops() const { return Flops{(kind == Kind::softmax ? 5 : 7) * rows * cols}; }
};

/// Work known only by its totals.
struct Counts {
  Precision precision = Precision::f64;
  Flops flops;
  Bytes bytes;
};

struct MeasuredTime {
  Seconds time;
};

using Kernel = std::variant<LoopKernel, Gemm, Spmv, Conv2d, Fft, RowNorm, Counts, MeasuredTime>;

/// How often `statement` runs in one call of `kernel`.
[[nodiscard]] double executions(const LoopKernel& kernel, const Statement& statement);

[[nodiscard]] Flops flops_of(const LoopKernel& kernel);

/// The usual row-parallel loop, with gathers that scatter over `band` columns.
[[nodiscard]] LoopKernel as_loops(const Spmv& spmv, double band);

/// A loop over rows, each in three passes.
[[nodiscard]] LoopKernel as_loops(const RowNorm& norm);

/// One operation on each element of `inputs` arrays, into another.
[[nodiscard]] LoopKernel elementwise_loop(Precision precision, double n, std::size_t inputs);

/// One parallel stream of loads and FMAs with the given totals.
[[nodiscard]] LoopKernel as_loops(const Counts& counts);

}  // namespace hetcast
