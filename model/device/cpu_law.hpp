#pragma once

#include "model/device/context.hpp"
#include "model/estimate.hpp"
#include "model/kernel.hpp"

namespace hetcast {

// One call of a kernel on a rank's cores. docs/model.md has the equations.

/// Assumes: a static split of each parallel loop, threads spread over the NUMA domains, and each
/// thread's data local to it.
[[nodiscard]] Estimate on_cpu(const LoopKernel& kernel, const CpuContext& context);

/// Assumes: the BLAS that was calibrated, and no transposition cost beyond packing.
[[nodiscard]] Estimate on_cpu(const Gemm& gemm, const CpuContext& context);

[[nodiscard]] Estimate on_cpu(const Spmv& spmv, const CpuContext& context);

[[nodiscard]] Estimate on_cpu(const Conv2d& conv, const CpuContext& context);

[[nodiscard]] Estimate on_cpu(const Fft& fft, const CpuContext& context);

[[nodiscard]] Estimate on_cpu(const RowNorm& norm, const CpuContext& context);

[[nodiscard]] Estimate on_cpu(const Counts& counts, const CpuContext& context);

}  // namespace hetcast
