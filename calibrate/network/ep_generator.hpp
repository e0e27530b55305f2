#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define HETCAST_ANYWHERE __host__ __device__
#else
#define HETCAST_ANYWHERE
#endif

namespace hetcast::program {

/// Pairs that a rank takes at a time.
inline constexpr std::int64_t ep_batch = 1024;

/// The 46-bit linear generator of the NAS benchmarks.
class EpGenerator {
 public:
  /// Skips to the start of `pair`.
  HETCAST_ANYWHERE explicit EpGenerator(std::int64_t pair) {
    std::uint64_t power = multiplier;
    for (std::int64_t steps = 2 * pair; steps > 0; steps /= 2, power = power * power & low_bits) {
      if (steps % 2 == 1) state_ = state_ * power & low_bits;
    }
  }

  /// Between -1 and 1.
  HETCAST_ANYWHERE double next() {
    state_ = state_ * multiplier & low_bits;
    return static_cast<double>(static_cast<std::int64_t>(state_)) * 0x1p-45 - 1;
  }

 private:
  static constexpr std::uint64_t multiplier = 1220703125;
  static constexpr std::uint64_t low_bits = (std::uint64_t{1} << 46) - 1;

  std::uint64_t state_ = 271828183;
};

}  // namespace hetcast::program
