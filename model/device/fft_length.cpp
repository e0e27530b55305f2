#include "model/device/fft_length.hpp"

#include <cmath>
#include <cstdint>

namespace hetcast {

FftLength plan_fft_length(double length) {
  constexpr std::int64_t largest_fused_radix = 7;
  constexpr std::int64_t largest_radix = 127;
  FftLength plan{.padded = length};
  auto left = static_cast<std::int64_t>(std::fmin(length, 1e18));
  for (std::int64_t radix = 2; radix <= largest_radix && left > 1; ++radix) {
    for (; left % radix == 0; left /= radix) {
      // A small butterfly costs 5 log2 r a value; a general one about 2 r.
      const auto r = static_cast<double>(radix);
      plan.flops_per_value += std::fmax(5 * std::log2(r), 2 * r);
      plan.power_of_two = plan.power_of_two && radix == 2;
      plan.rare_factors += radix > largest_fused_radix ? 1 : 0;
    }
  }
  if (left <= 1) return plan;
  const double bits = std::ceil(std::log2(2 * length - 1));
  return {.padded = std::exp2(bits), .transforms = 2, .flops_per_value = 5 * bits + 6};
}

}  // namespace hetcast
