#pragma once

namespace hetcast {

/// How libraries transform one length.
struct FftLength {
  /// The length that is really transformed, and how many times: Bluestein's algorithm turns a
  /// length with a large prime factor into two longer transforms.
  double padded = 1;
  double transforms = 1;
  /// Per value of `padded`.
  double flops_per_value = 0;
  bool power_of_two = true;
  /// Prime factors above 7, which have no fused kernels.
  int rare_factors = 0;
};

/// Source: the cuFFT guide, "Accuracy and Performance": Cooley-Tukey for prime factors below 128,
/// and Bluestein otherwise.
[[nodiscard]] FftLength plan_fft_length(double length);

}  // namespace hetcast
