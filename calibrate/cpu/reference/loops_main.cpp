// Plain OpenMP loops, compiled as a user would compile them. They share no code with the probes.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <random>

#include "calibrate/cpu/reference/harness.hpp"

namespace hetcast {
namespace {

/// Small whole numbers, so that sums are exact in either precision.
double pattern(std::size_t i) { return static_cast<double>(i % 7) - 3; }

double zero(std::size_t /*i*/) { return 0; }

template <class Check>
bool holds_for_all(std::size_t count, const Check& check) {
  bool right = true;
#pragma omp parallel for reduction(&& : right)
  for (std::size_t i = 0; i < count; ++i) right = right && check(i);
  return right;
}

template <class T>
void copy(T* a, const T* b, std::size_t n) {
#pragma omp parallel for simd
  for (std::size_t i = 0; i < n; ++i) a[i] = b[i];
}

template <class T>
void triad(T* a, const T* b, const T* c, T scale, std::size_t n) {
#pragma omp parallel for simd
  for (std::size_t i = 0; i < n; ++i) a[i] = b[i] + scale * c[i];
}

template <class T>
T dot(const T* a, const T* b, std::size_t n) {
  constexpr std::size_t width = 256 / sizeof(T);
  T total = 0;
#pragma omp parallel reduction(+ : total)
  {
    std::array<T, width> sums{};
#pragma omp for nowait
    for (std::size_t block = 0; block < n / width; ++block) {
#pragma GCC unroll 64
      for (std::size_t i = 0; i < width; ++i)
        sums[i] += a[block * width + i] * b[block * width + i];
    }
#pragma omp simd reduction(+ : total)
    for (std::size_t i = 0; i < width; ++i) total += sums[i];
  }
  for (std::size_t i = n / width * width; i < n; ++i) total += a[i] * b[i];
  return total;
}

/// `n` interior points along each side, within a fixed boundary.
template <class T>
void jacobi(T* next, const T* u, std::size_t n) {
  const std::size_t row = n + 2;
  const std::size_t plane = row * row;
#pragma omp parallel for
  for (std::size_t i = 1; i <= n; ++i) {
    for (std::size_t j = 1; j <= n; ++j) {
      const std::size_t start = i * plane + j * row;
#pragma omp simd
      for (std::size_t at = start + 1; at <= start + n; ++at) {
        next[at] =
            (u[at - plane] + u[at + plane] + u[at - row] + u[at + row] + u[at - 1] + u[at + 1]) *
            static_cast<T>(1.0 / 6);
      }
    }
  }
}

template <class T>
void spmv(T* y, const std::int32_t* starts, const std::int32_t* columns, const T* values,
          const T* x, std::size_t rows) {
#pragma omp parallel for
  for (std::size_t row = 0; row < rows; ++row) {
    T sum = 0;
    for (std::int32_t entry = starts[row]; entry < starts[row + 1]; ++entry)
      sum += values[entry] * x[columns[entry]];
    y[row] = sum;
  }
}

template <class T>
RealKernel make_stream(const RunCase& one) {
  const std::size_t n = size_parameter(one, "n");
  const SharedArray<T> a(n, 0, zero);
  const SharedArray<T> b(n, 1, pattern);
  if (one.workload == "stream-copy") {
    return {[=] { copy(a.data(), b.data(), n); },
            [=] { return holds_for_all(n, [&](std::size_t i) { return a[i] == pattern(i); }); }};
  }
  const SharedArray<T> c(n, 2, [](std::size_t i) { return pattern(i + 1); });
  return {[=] { triad<T>(a.data(), b.data(), c.data(), 3, n); },
          [=] {
            return holds_for_all(
                n, [&](std::size_t i) { return a[i] == pattern(i) + 3 * pattern(i + 1); });
          }};
}

template <class T>
RealKernel make_dot(const RunCase& one) {
  const std::size_t n = size_parameter(one, "n");
  const SharedArray<T> a(n, 0, pattern);
  const SharedArray<T> b(n, 1, [](std::size_t /*i*/) { return 2; });
  const auto result = std::make_shared<T>(NAN);
  // Each whole period of the pattern sums to zero.
  double expected = 0;
  for (std::size_t i = 0; i < n % 7; ++i) expected += 2 * pattern(i);
  return {[=] { *result = dot(a.data(), b.data(), n); }, [=] { return *result == expected; }};
}

template <class T>
RealKernel make_jacobi(const RunCase& one) {
  const std::size_t n = size_parameter(one, "n");
  const std::size_t steps = size_parameter(one, "steps");
  const std::size_t side = n + 2;
  // A linear field is its own average, so every step must give it back.
  const auto field = [side](std::size_t at) {
    const std::size_t height = 1 + at % side + 2 * (at / side % side) + 3 * (at / side / side);
    return static_cast<double>(height);
  };
  const auto interior = [=](std::size_t at) {
    return std::ranges::all_of(std::array{at % side, at / side % side, at / side / side},
                               [&](std::size_t x) { return x >= 1 && x <= n; });
  };
  const SharedArray<T> u(side * side * side, 0, field);
  const SharedArray<T> v(side * side * side, 1,
                         [&](std::size_t at) { return interior(at) ? 0 : field(at); });
  const auto call = [=] {
    for (std::size_t step = 0; step < steps; ++step)
      jacobi((step % 2 == 0 ? v : u).data(), (step % 2 == 0 ? u : v).data(), n);
  };
  return {call, [=] {
            return holds_for_all(side * side * side, [&](std::size_t at) {
              return std::abs(v[at] / field(at) - 1) < 1e-2;
            });
          }};
}

/// Row lengths follow a bell curve; each row's sorted columns scatter over a band about the
/// diagonal.
template <class T>
RealKernel make_spmv(const RunCase& one) {
  const std::size_t rows = size_parameter(one, "rows");
  const std::size_t cols = size_parameter(one, "cols");
  const std::size_t nnz = size_parameter(one, "nnz");
  const std::size_t band = std::min(cols, size_parameter(one, "band"));
  const SharedArray<std::int32_t> starts(rows + 1, 0, zero);
  std::minstd_rand random(rows);
  std::normal_distribution<double> bell;
  // Rows come in pairs of opposite deviation, which keeps the total at nnz.
  for (std::size_t row = 1; row <= rows; ++row) {
    const std::size_t even_start = row * nnz / rows;
    const double mean = static_cast<double>(nnz) / static_cast<double>(rows);
    const double deviation =
        row % 2 == 1 && row < rows
            ? std::clamp(bell(random) * one.parameters.at("row_stddev"), 1 - mean, mean - 1)
            : 0;
    starts[row] =
        static_cast<std::int32_t>(std::lround(static_cast<double>(even_start) + deviation));
  }
  const SharedArray<std::int32_t> columns(nnz, 1, zero);
#pragma omp parallel for
  for (std::size_t row = 0; row < rows; ++row) {
    std::minstd_rand scatter(row * 2654435761U + 1);
    const auto length = static_cast<std::size_t>(starts[row + 1] - starts[row]);
    // One column from each equal part of the band leaves them in order.
    for (std::size_t i = 0; i < length; ++i) {
      columns[static_cast<std::size_t>(starts[row]) + i] = static_cast<std::int32_t>(
          row * (cols - band) / rows + (i * band + scatter() % band) / length);
    }
  }
  const SharedArray<T> values(
      nnz, 2, [&](std::size_t entry) { return columns[entry] % 2 == 0 ? 0.5 : 0.25; });
  const SharedArray<T> x(cols, 3, [](std::size_t column) { return column % 2 == 0 ? 2 : 4; });
  const SharedArray<T> y(rows, 4, zero);
  return {[=] { spmv(y.data(), starts.data(), columns.data(), values.data(), x.data(), rows); },
          [=] {
            return holds_for_all(rows, [&](std::size_t row) {
              return y[row] == static_cast<T>(starts[row + 1] - starts[row]);
            });
          }};
}

template <class T>
RealKernel make_in(const RunCase& one) {
  if (one.workload == "dot") return make_dot<T>(one);
  if (one.workload == "jacobi3d") return make_jacobi<T>(one);
  if (one.workload == "spmv") return make_spmv<T>(one);
  if (one.workload == "stream-copy" || one.workload == "stream-triad") return make_stream<T>(one);
  fail("there is no compiled loop for {}", one.workload);
}

RealKernel make(const RunCase& one) {
  return one.precision == Precision::f64 ? make_in<double>(one) : make_in<float>(one);
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)},
                        [](const hetcast::Node& request, hetcast::Node& answer) {
                          time_references(request, answer, hetcast::make);
                        });
}
