#pragma once

// The loops of the MPI programs. hetcast-mpi links them in OpenMP, and hetcast-mpi-gpu in CUDA.
// Each has ended when it returns, and its pointers are into an Array.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace hetcast::program {

enum class Processor { cpu, small_gpu, gpu };

/// Takes this rank's GPU, if the loops run on one.
Processor choose_processor(std::size_t local_rank);

[[nodiscard]] std::shared_ptr<void> allocate(std::size_t bytes);
/// Either end may be in the host's memory too.
void copy_bytes(void* to, const void* from, std::size_t bytes);

/// In the memory of the processor that runs the loops.
template <class T>
class Array {
 public:
  Array() = default;
  explicit Array(const std::vector<T>& values)
      : size_(values.size()), memory_(allocate(size_ * sizeof(T))) {
    copy_bytes(data(), values.data(), size_ * sizeof(T));
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  /// As many values as this holds.
  void assign(const T* values) { copy_bytes(data(), values, size_ * sizeof(T)); }
  [[nodiscard]] std::vector<T> on_host() const {
    std::vector<T> values(size_);
    copy_bytes(values.data(), data(), size_ * sizeof(T));
    return values;
  }

 private:
  std::size_t size_ = 0;
  std::shared_ptr<void> memory_;
};

/// The two sums of the Gaussian pairs, and the counts of ten rings.
using PairSums = std::array<double, 12>;
/// Of the batches `first`, `first + stride` and so on, below `end`.
[[nodiscard]] PairSums sum_pairs(std::int64_t first, std::int64_t stride, std::int64_t end);

struct CsrMatrix {
  int rows;
  const int* starts;
  const int* columns;
  const double* values;
};

void multiply(const CsrMatrix& matrix, const double* p, double* w);
[[nodiscard]] double dot(const double* a, const double* b, int n);
/// z += alpha p and r -= alpha q. Returns r . r.
[[nodiscard]] double advance(double* z, double* r, const double* p, const double* q, double alpha,
                             int n);
/// p = r + beta p.
void redirect(double* p, const double* r, double beta, int n);

/// One Jacobi sweep over `size` points, which have a layer of ghosts around them.
void sweep(const double* u, double* next, std::array<int, 3> size);

}  // namespace hetcast::program
