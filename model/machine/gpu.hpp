#pragma once

#include <string>

#include "model/machine/parameter.hpp"
#include "model/precision.hpp"

namespace hetcast {

/// One streaming multiprocessor, or AMD compute unit.
struct Multiprocessor {
  int count = 0;
  int threads = 2048;
  int blocks = 32;
  int warp = 32;
  int registers = 65536;
  Parameter<Bytes> shared_memory;
  Parameter<Bytes> shared_bytes_per_cycle;
  /// What L1 takes over each line that a warp's access touches.
  Parameter<double> line_cycles;
  /// Special functions, such as a reciprocal, per cycle.
  Parameter<double> sfu_per_cycle;
  /// The share of the vector peak that a compiled loop of FMAs gets.
  Parameter<double> efficiency;
};

struct GpuCache {
  /// L1's is per SM.
  Parameter<Bytes> size;
  /// The working set at which half of a sweep misses, over `size`.
  Parameter<double> usable;
  /// Per SM.
  Parameter<Bytes> bytes_per_cycle;
};

struct GpuMemory {
  Parameter<Bytes> size;
  /// At the pins, as a datasheet gives it.
  Parameter<ByteRate> bandwidth;
  /// The share of `bandwidth` that is left where error correction travels on the data bus.
  Parameter<double> after_ecc;
  /// The unit of transfer.
  Parameter<Bytes> sector;
  /// Shares of `bandwidth`: for streams that read and write, for reading alone, and for sectors
  /// that lie far apart or at random.
  Parameter<double> efficiency;
  Parameter<double> read_efficiency;
  Parameter<double> strided_efficiency;
  Parameter<double> gather_efficiency;

  [[nodiscard]] ByteRate usable_bandwidth() const { return bandwidth.value() * after_ecc.value(); }
};

/// What a dependent instruction waits for.
enum class GpuUnit { f32, f64, sfu, tensor, shared, l1, l2, memory };
constexpr auto names_of(GpuUnit /*tag*/) {
  return spellings("f32", "f64", "sfu", "tensor", "shared", "l1", "l2", "memory");
}

struct GpuPower {
  /// Watts.
  Parameter<double> limit;
  /// Picojoules per f32 vector flop, and per f16 tensor flop, at the boost clock.
  Parameter<double> vector_energy;
  Parameter<double> tensor_energy;
  /// Sustained over burst vector rate. Where it was measured, it replaces the estimate from energy.
  Parameter<double> sustained;
};

/// How a library's matrix products use one kind of unit.
struct GemmUnit {
  /// The share of the peak in the main loop of a 128 x 128 tile.
  EnumArray<Precision, Parameter<double>> efficiency;
  /// How much a smaller tile loses to loading its operands.
  Parameter<double> tile_cost;
  /// Filling the pipeline and storing a tile, as extra depth in k.
  Parameter<double> startup;
};

struct GemmLibrary {
  GemmUnit vector;
  GemmUnit tensor;
  /// The side of the smallest tile that batched products use.
  Parameter<double> batched_tile;
  /// How fully a last, partial wave costs a whole one.
  Parameter<double> wave_rounding;
  /// The share of the streaming bandwidth that thin products get.
  Parameter<double> streaming;
  /// The share of the tensor rate left when a leading dimension is not a multiple of 16 bytes.
  Parameter<double> unaligned;
};

struct ConvLibrary {
  /// Rates of each algorithm's products, over a plain product's.
  Parameter<double> implicit;
  Parameter<double> fused_winograd;
  Parameter<double> winograd;
  /// The share of the streaming bandwidth that Winograd's transforms get.
  Parameter<double> transforms;
  Parameter<Seconds> setup;
};

struct FftLibrary {
  /// Shares of the vector peak, and of the streaming bandwidth.
  Parameter<double> compute;
  Parameter<double> streaming;
  /// What a pass across rows costs beyond one along them: always, and when its transform fills
  /// shared memory.
  Parameter<double> strided;
  Parameter<double> crowding;
  /// What a length with factors other than 2 adds.
  Parameter<double> mixed_radix;
};

struct SpmvLibrary {
  /// The share of the read bandwidth that the matrix gets.
  Parameter<double> streaming;
  /// The cost of a row and of an entry's gather, as bytes of streaming.
  Parameter<double> row_bytes;
  Parameter<double> gather_bytes;
  /// Per entry of the longest row, when few threads work on it.
  Parameter<Seconds> long_row;
  /// The mean row length at which the library has halved that, by giving a row more threads.
  Parameter<double> wide_rows;
};

struct RowNormLibrary {
  Parameter<double> streaming;
  /// Rows that an SM has in progress, whose rereads compete for the caches.
  Parameter<double> rows_per_sm;
  /// The reductions and barriers of one row.
  Parameter<double> row_cycles;
};

/// Raw sweeps of a calibration, from which the figures above were read.
struct GpuSweeps {
  Curve<Bytes, ByteRate> bandwidth;
  Curve<Bytes, Seconds> latency;
  /// Against the share of each SM's threads that is resident.
  Curve<double, ByteRate> memory_by_occupancy;
  Curve<double, ByteRate> l2_by_occupancy;
  Curve<double, ByteRate> l1_by_occupancy;
  Curve<double, ByteRate> shared_by_occupancy;
};

struct Gpu {
  std::string name;
  std::string product;
  std::string architecture;
  /// Architectures of one family stand in for each other where there are no measurements.
  std::string family;
  /// Of a calibrated device: which it is, and how it was set up.
  std::string uuid;
  std::string pci_address;
  /// GPUs of a node that have the same number have the same figures, and are costed once.
  std::size_t variant = 0;
  std::string conditions;
  Multiprocessor sm;
  /// The boost clock, at which the peaks hold.
  Parameter<Hertz> clock;
  /// Vector units, and tensor or matrix units. Unknown where the GPU has none.
  EnumArray<Precision, Parameter<FlopRate>> peak;
  EnumArray<Precision, Parameter<FlopRate>> tensor;
  EnumArray<GpuUnit, Parameter<double>> latency_cycles;
  GpuCache l1;
  GpuCache l2;
  /// AMD's Infinity Cache; its size is unknown elsewhere.
  GpuCache l3;
  GpuMemory memory;
  /// Atomic adds per cycle of the whole GPU: to different words, and to one.
  Parameter<double> spread_atomics;
  Parameter<double> contended_atomics;
  /// From one kernel to the next in a busy stream; and a launch that the host waits for.
  Parameter<Seconds> launch;
  Parameter<Seconds> synchronize;
  GpuPower power;
  GemmLibrary gemm;
  ConvLibrary conv;
  FftLibrary fft;
  SpmvLibrary spmv;
  RowNormLibrary softmax;
  RowNormLibrary layernorm;
  GpuSweeps sweeps;
  int pcie_generation = 4;
  int pcie_lanes = 16;
  /// NVLink or Infinity Fabric: all links, one direction.
  Parameter<ByteRate> peer_bandwidth;
  /// Copies to and from the host that can run at once.
  int copy_engines = 2;
  /// Its driver allows no direct copies over PCIe.
  bool stages_peer_copies = false;
  /// An NVSwitch of its generation can add.
  bool switch_reduction = false;

  /// Narrow formats without units of their own are computed in f32.
  [[nodiscard]] const Parameter<FlopRate>& vector_peak(Precision precision) const {
    return peak[precision].known() ? peak[precision] : peak[Precision::f32];
  }
  [[nodiscard]] const Parameter<FlopRate>& matrix_peak(Precision precision) const {
    return tensor[precision].known() ? tensor[precision] : vector_peak(precision);
  }
  /// Cycles per second of all SMs together.
  [[nodiscard]] Hertz sm_cycles() const { return clock.value() * sm.count; }
  [[nodiscard]] Seconds latency(GpuUnit unit) const {
    return latency_cycles[unit].value() / clock.value();
  }
};

}  // namespace hetcast
