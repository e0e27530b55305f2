#pragma once

#include "model/device/context.hpp"
#include "model/estimate.hpp"
#include "model/kernel.hpp"

namespace hetcast {

/// A kernel's flops, and the bytes that it must read and write at least once.
[[nodiscard]] Counts compulsory_work(const LoopKernel& kernel);
[[nodiscard]] Counts compulsory_work(const Gemm& gemm);
[[nodiscard]] Counts compulsory_work(const Spmv& spmv);
[[nodiscard]] Counts compulsory_work(const Conv2d& conv);
[[nodiscard]] Counts compulsory_work(const Fft& fft);
[[nodiscard]] Counts compulsory_work(const RowNorm& norm);
[[nodiscard]] inline Counts compulsory_work(const Counts& counts) { return counts; }

struct Roof {
  FlopRate peak;
  /// Of a stream that reads and writes.
  ByteRate bandwidth;
};

/// Of one of a node's `ranks`.
[[nodiscard]] Roof roof_of(const Cpu& cpu, Precision precision, int threads, int ranks);
[[nodiscard]] Roof roof_of(const Gpu& gpu, Precision precision, bool matrix);

/// max(flops / peak, bytes / bandwidth), with the machine's own peak and streaming bandwidth.
/// Source: Williams, Waterman and Patterson, CACM 52(4), 2009.
[[nodiscard]] Estimate roofline(const Counts& work, const CpuContext& context);
/// `matrix` lets the work use the tensor units.
[[nodiscard]] Estimate roofline(const Counts& work, const GpuContext& context, bool matrix);

}  // namespace hetcast
