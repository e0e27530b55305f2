#include "model/workload/routine.hpp"

#include <algorithm>

#include "model/error.hpp"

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

Kernel bind_conv2d(Precision precision, Arguments a) {
  return Conv2d{precision, a[0], a[1], a[2], {a[3], a[5], a[7], a[9]}, {a[4], a[6], a[8], a[10]}};
}

Kernel bind_fft(Precision precision, Arguments a) {
  return Fft{precision, {a[0], a[1], a[2]}, a[3], a[4] != 0};
}

template <RowNorm::Kind Kind>
Kernel bind_row_norm(Precision precision, Arguments a) {
  return RowNorm{precision, Kind, a[0], a[1]};
}

Kernel bind_elementwise(Precision precision, Arguments a) {
  constexpr double most_inputs = 64;
  if (a[1] > most_inputs)
    refuse("inputs = \"{}\" is out of range; it must be at most {}", a[1], most_inputs);
  return elementwise_loop(precision, a[0], static_cast<std::size_t>(a[1]));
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
      {"conv2d",
       {{"batch"},
        {"in_channels"},
        {"out_channels"},
        {"height"},
        {"width"},
        {"kernel_h"},
        {"kernel_w"},
        {"stride_h", 1, 1},
        {"stride_w", 1, 1},
        {"pad_h", 0, 0},
        {"pad_w", 0, 0}},
       bind_conv2d},
      {"fft", {{"nx"}, {"ny", 1, 1}, {"nz", 1, 1}, {"batch", 1, 1}, {"real", 0, 0}}, bind_fft},
      {"softmax", {{"rows"}, {"cols"}}, bind_row_norm<RowNorm::Kind::softmax>},
      {"layernorm", {{"rows"}, {"cols"}}, bind_row_norm<RowNorm::Kind::layernorm>},
      {"elementwise", {{"n"}, {"inputs", 0, 1}}, bind_elementwise},
  };
  return table;
}

}  // namespace hetcast
