#pragma once

#include "model/device/context.hpp"
#include "model/estimate.hpp"
#include "model/kernel.hpp"

namespace hetcast {

// One call of a kernel on a GPU, with its data already there. docs/model.md has the equations.

[[nodiscard]] Estimate on_gpu(const LoopKernel& kernel, const GpuContext& context);
[[nodiscard]] Estimate on_gpu(const Gemm& gemm, const GpuContext& context);
[[nodiscard]] Estimate on_gpu(const Spmv& spmv, const GpuContext& context);
[[nodiscard]] Estimate on_gpu(const Conv2d& conv, const GpuContext& context);
[[nodiscard]] Estimate on_gpu(const Fft& fft, const GpuContext& context);
[[nodiscard]] Estimate on_gpu(const RowNorm& norm, const GpuContext& context);
[[nodiscard]] Estimate on_gpu(const Counts& counts, const GpuContext& context);

}  // namespace hetcast
