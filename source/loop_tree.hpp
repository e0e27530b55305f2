#pragma once

#include <vector>

#include "model/kernel.hpp"
#include "model/results.hpp"
#include "source/facts.hpp"

namespace hetcast {

// What the analysis finds at one size, with no LLVM in it.

/// In typical cycles, to compare chains.
inline double length_of(const OperationCounts& chain) {
  return chain[Operation::integer] + 4 * flops_of(chain).si() - 4 * chain[Operation::fma] +
         12 * (chain[Operation::divide] + chain[Operation::sqrt]) + 50 * library_calls(chain);
}

/// start + the sum of slope x index, over the enclosing loops, outermost first.
struct Linear {
  double start = 0;
  std::vector<double> slopes;
};

struct Span {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void include(double from, double to) {
    low = std::min(low, from);
    high = std::max(high, to);
  }
  [[nodiscard]] double length() const { return std::max(0.0, high - low); }
};

struct SourceArray {
  std::string name;
  double element = 8;
  bool integer = false;
  bool temporary = false;
  /// A small local array, which lives in registers once its loops are unrolled.
  bool small = false;
  /// The bytes that are used of it, or of each row.
  Span bytes;
  /// Its rows, where a table says where each starts. They are taken to lie one after another.
  Span rows;
};

struct Touch {
  std::size_t array = 0;
  AccessMode mode = AccessMode::read;
  Linear bytes;
  Linear row;
  Pattern pattern = Pattern::affine;
  double window = 0;
  /// Part of an update that different iterations may share.
  bool contested = false;
};

struct LoopTree {
  Line line;
  /// The mean, over all iterations of the loops around it.
  double trips = 1;
  double trips_stddev = 0;
  double imbalance = 1;
  /// The bounds of a loop inside it follow its index.
  bool shapes_inner = false;
  /// The compiler knows its few trips.
  bool unrollable = false;
  /// It stands for a CUDA launch's blocks or threads, or for a block copy.
  bool implied = false;

  Parallelism kind = Parallelism::parallel;
  std::string reason;
  /// A directive shares it among threads in the code as written.
  bool threaded = false;
  int lanes = 1;
  int interleave = 1;

  // Of one iteration, without its inner loops.
  OperationCounts operations;
  OperationCounts chain;
  OperationCounts path;
  std::vector<Touch> touches;
  double shared_accesses = 0;
  double barriers = 0;
  std::vector<LoopTree> inner;
};

struct FunctionTree {
  /// The code outside all loops.
  LoopTree body;
  std::vector<SourceArray> arrays;
  Precision precision = Precision::f64;
  Seconds in_calls;
  /// Where no flag named a CPU, vectors of this width or more stand for the full ones of any CPU.
  std::optional<int> full_vector_bits;
  /// Vectorised loops call vector forms of exp, log and sin.
  bool vector_library = false;
  /// Of a CUDA kernel, x first.
  std::vector<double> block;
  Bytes shared_memory;
};

}  // namespace hetcast
