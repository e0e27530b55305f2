// The installed OpenBLAS, both to calibrate it and to validate against it.

#include <cblas.h>
#include <omp.h>

#include <cmath>

#include "calibrate/cpu/reference/harness.hpp"

namespace hetcast {
namespace {

/// Eighths between -1 and 1: real data for the multipliers, and sums that stay exact.
double entry(std::size_t i) { return static_cast<double>(i * 2654435761U % 17) / 8 - 1; }

template <class T, class Routine>
RealKernel make_gemm(const RunCase& one, Routine routine) {
  const std::size_t m = size_parameter(one, "m");
  const std::size_t n = size_parameter(one, "n");
  const std::size_t k = size_parameter(one, "k");
  openblas_set_num_threads(omp_get_max_threads());
  const SharedArray<T> a(m * k, 0, entry);
  const SharedArray<T> b(k * n, 1, entry);
  const SharedArray<T> c(m * n, 2, [](std::size_t /*i*/) { return 99; });
  const auto call = [=] {
    const auto size = [](std::size_t extent) { return static_cast<blasint>(extent); };
    routine(CblasColMajor, CblasNoTrans, CblasNoTrans, size(m), size(n), size(k), 1, a.data(),
            size(m), b.data(), size(k), 0, c.data(), size(m));
  };
  const auto verify = [=] {
    for (std::size_t at = 0; at < m * n; at += m * n / 61 + 1) {
      double expected = 0;
      for (std::size_t i = 0; i < k; ++i) expected += entry(at % m + i * m) * entry(i + at / m * k);
      if (c[at] != expected) return false;
    }
    return true;
  };
  return {call, verify};
}

RealKernel make(const RunCase& one) {
  return one.precision == Precision::f64 ? make_gemm<double>(one, cblas_dgemm)
                                         : make_gemm<float>(one, cblas_sgemm);
}

void time_blas(const Node& request, Node& answer) {
  time_references(request, answer, make);
  const std::string configuration = openblas_get_config();
  answer.set("library", Node::of(fmt::format(
                            "{} with {} kernels",
                            configuration.substr(0, configuration.find(' ', sizeof("OpenBLAS"))),
                            openblas_get_corename())));
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)}, hetcast::time_blas);
}
