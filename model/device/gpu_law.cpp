#include "model/device/gpu_law.hpp"

#include <algorithm>
#include <cmath>

#include "model/device/roofline.hpp"

namespace hetcast {
namespace {

constexpr double law_spread = 0.2;

/// A launch, then the slower of arithmetic and the level that holds the data.
Estimate first_order(const Counts& work, FlopRate rate, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  Demand demand;
  demand.add(Resource::launch, gpu.launch.value(), gpu.launch);
  demand.add(Resource::compute, work.flops / rate, gpu.vector_peak(work.precision));
  demand.add(Resource::l2,
             work.bytes / (gpu.l2.bytes_per_cycle.value() * gpu.clock.value() * gpu.sm.count),
             gpu.l2.bytes_per_cycle);
  const double misses =
      std::clamp(2 * ((work.bytes + context.between_calls) / gpu.l2.size.value()) - 1, 0.0, 1.0);
  demand.add(Resource::memory,
             misses * work.bytes / (gpu.memory.bandwidth.value() * gpu.memory.efficiency.value()),
             gpu.memory.efficiency);
  Estimate estimate = demand.combine(law_spread, [](const ResourceTimes& t) {
    return t[Resource::launch] +
           std::max({t[Resource::compute], t[Resource::l2], t[Resource::memory]});
  });
  estimate.flops = work.flops;
  estimate.memory_traffic = misses * work.bytes;
  return estimate;
}

}  // namespace

Estimate on_gpu(const Counts& counts, const GpuContext& context) {
  return first_order(counts, context.gpu.vector_peak(counts.precision).value(), context);
}

Estimate on_gpu(const LoopKernel& kernel, const GpuContext& context) {
  return on_gpu(compulsory_work(kernel), context);
}

Estimate on_gpu(const Spmv& spmv, const GpuContext& context) {
  return on_gpu(compulsory_work(spmv), context);
}

Estimate on_gpu(const Gemm& gemm, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  return first_order(compulsory_work(gemm),
                     gpu.matrix_peak(gemm.precision).value() * gpu.gemm_efficiency.value(),
                     context);
}

}  // namespace hetcast
