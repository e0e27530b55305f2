#include "calibrate/gpu/cuda/gpu_array.hpp"

#include <cmath>

namespace hetcast {
namespace {

constexpr EnumArray<Precision, cudaDataType> types{
    {CUDA_R_64F, CUDA_R_32F, CUDA_R_32F, CUDA_R_16F, CUDA_R_16BF}};
/// Several times the error of a long sum, and far below that of a wrong one.
constexpr EnumArray<Precision, double> tolerances{{1e-8, 2e-4, 8e-3, 8e-3, 4e-2}};

}  // namespace

GpuArray::GpuArray(Precision precision, std::size_t count, unsigned seed)
    : precision_(precision),
      type_(types[precision]),
      memory_(allocate_on_gpu(static_cast<double>(count) * size_of(precision))) {
  launch_entries(type_, data(), count, seed);
  finish("filling an array");
}

bool GpuArray::holds(std::size_t i, double expected, double magnitude) const {
  const DeviceMemory wide = allocate_on_gpu(Bytes{sizeof(double)});
  launch_widen(type_, data(), i, static_cast<double*>(wide.get()));
  finish("reading a result");
  double value = 0;
  check(cudaMemcpy(&value, wide.get(), sizeof(double), cudaMemcpyDeviceToHost), "cudaMemcpy");
  return std::abs(value - expected) <=
         tolerances[precision_] * std::max(magnitude, std::abs(expected));
}

bool at_samples(std::size_t count, const std::function<bool(std::size_t)>& right) {
  constexpr std::size_t steps = 7;
  for (std::size_t step = 0; step <= steps; ++step) {
    if (!right((count - 1) * step / steps)) return false;
  }
  return true;
}

}  // namespace hetcast
