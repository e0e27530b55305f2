// The loops of the MPI programs, written as a competent port would be.

#include <cmath>

#include "calibrate/gpu/cuda/common_kernels.cuh"
#include "calibrate/gpu/cuda/program_memory.hpp"
#include "calibrate/network/ep_generator.hpp"
#include "calibrate/network/program_kernels.hpp"

namespace hetcast::program {
namespace {

constexpr unsigned pair_sums = 12;
constexpr std::int64_t threads_per_batch = 4;
constexpr unsigned threads_per_row = 8;
constexpr unsigned terms_per_thread = 4;

__device__ void add_block(double value, double* total) {
  value = block_sum(value);
  if (threadIdx.x == 0) atomicAdd(total, value);
}

__global__ void pairs_kernel(std::int64_t first, std::int64_t stride, std::int64_t end,
                             double* totals) {
  constexpr std::int64_t pairs = ep_batch / threads_per_batch;
  const auto thread = static_cast<std::int64_t>(thread_number());
  const std::int64_t turn = first + thread / threads_per_batch * stride;
  EpGenerator random(turn * ep_batch + thread % threads_per_batch * pairs);
  double sums[pair_sums] = {};  // NOLINT(modernize-avoid-c-arrays)
  for (std::int64_t i = 0; turn < end && i < pairs; ++i) {
    const double x = random.next();
    const double y = random.next();
    const double square = x * x + y * y;
    if (square > 1) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    sums[0] += x * scale;
    sums[1] += y * scale;
    ++sums[2 + static_cast<int>(std::fmax(std::fabs(x), std::fabs(y)) * scale)];
  }
  for (unsigned i = 0; i < pair_sums; ++i) add_block(sums[i], totals + i);
}

__global__ void multiply_kernel(CsrMatrix matrix, const double* __restrict__ p, double* w) {
  const auto row = static_cast<int>(thread_number() / threads_per_row);
  if (row >= matrix.rows) return;
  double sum = 0;
  for (int i = matrix.starts[row] + static_cast<int>(threadIdx.x % threads_per_row);
       i < matrix.starts[row + 1]; i += int{threads_per_row})
    sum += matrix.values[i] * p[matrix.columns[i]];
  atomicAdd(w + row, sum);
}

__device__ std::size_t all_threads() { return std::size_t{gridDim.x} * blockDim.x; }

__global__ void dot_kernel(const double* a, const double* b, std::size_t n, double* total) {
  double sum = 0;
  for (std::size_t i = thread_number(); i < n; i += all_threads()) sum += a[i] * b[i];
  add_block(sum, total);
}

__global__ void advance_kernel(double* __restrict__ z, double* __restrict__ r,
                               const double* __restrict__ p, const double* __restrict__ q,
                               double alpha, std::size_t n, double* total) {
  double sum = 0;
  for (std::size_t i = thread_number(); i < n; i += all_threads()) {
    z[i] += alpha * p[i];
    r[i] -= alpha * q[i];
    sum += r[i] * r[i];
  }
  add_block(sum, total);
}

__global__ void redirect_kernel(double* p, const double* r, double beta, std::size_t n) {
  if (const std::size_t i = thread_number(); i < n) p[i] = r[i] + beta * p[i];
}

/// Gives `kernel` zeroed totals as its last argument, and fetches them.
template <class Kernel, class... Arguments>
PairSums totals_of(Kernel kernel, unsigned blocks, Arguments... arguments) {
  // It is never freed, since the runtime ends before a static object would.
  static const auto* const totals = new Array<double>(std::vector<double>(pair_sums));
  PairSums result{};
  cudaMemset(totals->data(), 0, sizeof(result));
  launch(kernel, blocks, block, arguments..., totals->data());
  copy_bytes(result.data(), totals->data(), sizeof(result));
  return result;
}

}  // namespace

PairSums sum_pairs(std::int64_t first, std::int64_t stride, std::int64_t end) {
  const auto threads = static_cast<std::size_t>((end + stride - 1) / stride * threads_per_batch);
  return totals_of(pairs_kernel, blocks_for(threads), first, stride, end);
}

void multiply(const CsrMatrix& matrix, const double* p, double* w) {
  const auto rows = static_cast<std::size_t>(matrix.rows);
  cudaMemset(w, 0, rows * sizeof(double));
  launch(multiply_kernel, blocks_for(rows * threads_per_row), block, matrix, p, w);
  finish_loop("multiply");
}

double dot(const double* a, const double* b, int n) {
  const auto count = static_cast<std::size_t>(n);
  return totals_of(dot_kernel, blocks_for(count, block * terms_per_thread), a, b, count)[0];
}

double advance(double* z, double* r, const double* p, const double* q, double alpha, int n) {
  const auto count = static_cast<std::size_t>(n);
  return totals_of(advance_kernel, blocks_for(count, block * terms_per_thread), z, r, p, q, alpha,
                   count)[0];
}

void redirect(double* p, const double* r, double beta, int n) {
  const auto count = static_cast<std::size_t>(n);
  launch(redirect_kernel, blocks_for(count), block, p, r, beta, count);
  finish_loop("redirect");
}

void sweep(const double* u, double* next, std::array<int, 3> size) {
  const auto along = [&](std::size_t axis) { return static_cast<unsigned>(size.at(axis)); };
  launch_sweep(next, u, dim3(along(2), along(1), along(0)));
  finish_loop("sweep");
}

}  // namespace hetcast::program
