#pragma once

#include <string>

#include "model/machine/parameter.hpp"
#include "model/precision.hpp"

namespace hetcast {

struct GpuMemory {
  Parameter<Bytes> size;
  /// At the pins, as a datasheet gives it.
  Parameter<ByteRate> bandwidth;
  /// The share of `bandwidth` that a streaming kernel gets.
  Parameter<double> efficiency;
};

struct GpuCache {
  Parameter<Bytes> size;
  /// Per SM and clock cycle.
  Parameter<Bytes> bytes_per_cycle;
};

/// One streaming multiprocessor, or AMD compute unit.
struct Multiprocessor {
  int count = 0;
  int threads = 2048;
  int warp = 32;
  int registers = 65536;
  Parameter<Bytes> shared_memory;
};

struct Gpu {
  std::string name;
  std::string product;
  std::string architecture;
  Multiprocessor sm;
  /// The boost clock, at which the peaks hold.
  Parameter<Hertz> clock;
  /// Vector units, and tensor or matrix units. Unknown where the GPU has none.
  EnumArray<Precision, Parameter<FlopRate>> peak;
  EnumArray<Precision, Parameter<FlopRate>> tensor;
  GpuMemory memory;
  GpuCache l2;
  /// AMD's Infinity Cache; its size is unknown elsewhere.
  GpuCache l3;
  /// From one kernel to the next in a busy stream.
  Parameter<Seconds> launch;
  /// The share of the peak that a large library GEMM sustains.
  Parameter<double> gemm_efficiency;
  int pcie_generation = 4;
  int pcie_lanes = 16;
  /// NVLink or Infinity Fabric: all links, one direction.
  Parameter<ByteRate> peer_bandwidth;
  /// Watts.
  Parameter<double> power;

  /// Narrow formats without units of their own are computed in f32.
  [[nodiscard]] const Parameter<FlopRate>& vector_peak(Precision precision) const {
    return peak[precision].known() ? peak[precision] : peak[Precision::f32];
  }
  [[nodiscard]] const Parameter<FlopRate>& matrix_peak(Precision precision) const {
    return tensor[precision].known() ? tensor[precision] : vector_peak(precision);
  }
};

}  // namespace hetcast
