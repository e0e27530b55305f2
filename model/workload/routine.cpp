#include "model/workload/routine.hpp"

#include <algorithm>

namespace hetcast {
namespace {

using Arguments = std::span<const double>;

Kernel bind_gemm(Precision precision, Arguments a) {
  return Gemm{precision, a[0], a[1], a[2], a[3], a[4] != 0, a[5] != 0};
}

Kernel bind_spmv(Precision precision, Arguments a) {
  return Spmv{precision,
              a[0],
              a[1],
              a[2],
              std::max(a[3], a[2] / a[0]),
              a[4],
              a[5] > 0 ? std::optional(a[5]) : std::nullopt};
}

}  // namespace

std::span<const Routine> routines() {
  static const std::vector<Routine> table{
      {"gemm",
       {{"m"}, {"n"}, {"k"}, {"batch", 1, 1}, {"trans_a", 0, 0}, {"trans_b", 0, 0}},
       bind_gemm},
      {"spmv",
       {{"rows"}, {"cols"}, {"nnz"}, {"row_max", 0, 0}, {"row_stddev", 0, 0}, {"band", 0, 0}},
       bind_spmv},
  };
  return table;
}

}  // namespace hetcast
