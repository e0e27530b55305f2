#pragma once

#include "calibrate/gpu/cuda/probe_kernels.hpp"
#include "calibrate/gpu/cuda/runtime.hpp"

namespace hetcast {

/// Runs the probe kernels on one GPU, which must be the current one.
class Prober {
 public:
  explicit Prober(const GpuProperties& device);

  Seconds run(const GpuTask& task, std::size_t repeats);

  [[nodiscard]] uint4* source() const { return static_cast<uint4*>(source_.get()); }
  [[nodiscard]] uint4* target() const { return static_cast<uint4*>(target_.get()); }
  void clear_target(Bytes size) const;
  /// Fails unless `size` bytes of the target are those of a source. `cause` is what wrote them.
  void check_target(Bytes size, const std::string& cause);

 private:
  [[nodiscard]] ProbeLaunch plan(const GpuTask& task, std::size_t repeats) const;
  void prepare(const GpuTask& task, const ProbeLaunch& probe);
  void clear_tally() const;
  /// Fails unless every thread was right and the count is `expected`. Returns the cycles counted.
  double read_tally(double expected, const std::string& kernel) const;

  const GpuProperties& device_;
  DeviceMemory source_;
  DeviceMemory target_;
  DeviceMemory tally_;
};

}  // namespace hetcast
