#pragma once

#include "calibrate/gpu/cuda/reference_kernels.hpp"
#include "calibrate/gpu/cuda/runtime.hpp"
#include "calibrate/reference.hpp"

namespace hetcast {

/// `entry(i, seed)` for each i, on the current GPU. Copies share it.
class GpuArray {
 public:
  GpuArray(Precision precision, std::size_t count, unsigned seed);

  [[nodiscard]] void* data() const { return memory_.get(); }
  [[nodiscard]] cudaDataType type() const { return type_; }
  /// Whether element `i` is `expected`, but for the rounding of values of about `magnitude`.
  [[nodiscard]] bool holds(std::size_t i, double expected, double magnitude = 1) const;

 private:
  Precision precision_;
  cudaDataType type_;
  DeviceMemory memory_;
};

/// Whether `right` holds at some positions all over `count`, the first and last among them.
[[nodiscard]] bool at_samples(std::size_t count, const std::function<bool(std::size_t)>& right);

[[nodiscard]] RealKernel make_gemm(const RunCase& one);
[[nodiscard]] RealKernel make_fft(const RunCase& one);
[[nodiscard]] RealKernel make_spmv(const RunCase& one);
/// The hand-written kernels, and plain cudaMemcpy.
[[nodiscard]] RealKernel make_loop(const RunCase& one, const GpuProperties& device);

}  // namespace hetcast
