#include "calibrate/network/program_kernels.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "calibrate/network/ep_generator.hpp"

namespace hetcast::program {

Processor choose_processor(std::size_t /*local_rank*/) { return Processor::cpu; }

std::shared_ptr<void> allocate(std::size_t bytes) {
  return {::operator new(bytes), [](void* memory) { ::operator delete(memory); }};
}

void copy_bytes(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

PairSums sum_pairs(std::int64_t first, std::int64_t stride, std::int64_t end) {
  PairSums all{};
  double* const sums = all.data();
#pragma omp parallel for reduction(+ : sums[ : 12])
  for (std::int64_t turn = first; turn < end; turn += stride) {
    std::array<std::array<double, 3>, ep_batch> points;
    EpGenerator random(turn * ep_batch);
    std::size_t inside = 0;
    for (std::int64_t i = 0; i < ep_batch; ++i) {
      const double x = random.next();
      const double y = random.next();
      points[inside] = {x, y, x * x + y * y};
      inside += x * x + y * y <= 1 ? 1 : 0;
    }
    double sum_x = 0;
    double sum_y = 0;
    for (std::size_t i = 0; i < inside; ++i) {
      const auto [x, y, square] = points[i];
      const double scale = std::sqrt(-2 * std::log(square) / square);
      sum_x += x * scale;
      sum_y += y * scale;
      ++sums[2 + static_cast<int>(std::max(std::abs(x), std::abs(y)) * scale)];
    }
    sums[0] += sum_x;
    sums[1] += sum_y;
  }
  return all;
}

void multiply(const CsrMatrix& matrix, const double* p, double* w) {
  const double* const values = matrix.values;
  const int* const columns = matrix.columns;
  const int* const starts = matrix.starts;
#pragma omp parallel for
  for (int row = 0; row < matrix.rows; ++row) {
    double sum = 0;
    for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * p[columns[i]];
    w[row] = sum;
  }
}

double dot(const double* a, const double* b, int n) {
  double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
  for (int i = 0; i < n; ++i) sum += a[i] * b[i];
  return sum;
}

double advance(double* z, double* r, const double* p, const double* q, double alpha, int n) {
  double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
  for (int i = 0; i < n; ++i) {
    z[i] += alpha * p[i];
    r[i] -= alpha * q[i];
    sum += r[i] * r[i];
  }
  return sum;
}

void redirect(double* p, const double* r, double beta, int n) {
#pragma omp parallel for simd
  for (int i = 0; i < n; ++i) p[i] = r[i] + beta * p[i];
}

void sweep(const double* __restrict u, double* __restrict next, std::array<int, 3> size) {
  const std::ptrdiff_t row = size[2] + 2;
  const std::ptrdiff_t plane = row * (size[1] + 2);
#pragma omp parallel for
  for (int i = 1; i <= size[0]; ++i) {
    for (int j = 1; j <= size[1]; ++j) {
      const std::ptrdiff_t start = i * plane + j * row + 1;
#pragma omp simd
      for (std::ptrdiff_t p = start; p < start + size[2]; ++p)
        next[p] = (u[p - plane] + u[p + plane] + u[p - row] + u[p + row] + u[p - 1] + u[p + 1]) *
                  (1.0 / 6);
    }
  }
}

}  // namespace hetcast::program
