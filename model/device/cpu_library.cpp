#include <algorithm>
#include <cmath>

#include "model/device/cpu_law.hpp"
#include "model/device/cpu_memory.hpp"
#include "model/device/fft_length.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr double blas_spread = 0.10;
/// For laws that no calibration or measurement stands behind.
constexpr double rough_spread = 0.4;
/// Butterflies are mostly adds and shuffles.
constexpr double fft_share_of_peak = 0.25;
/// A matrix from a mesh, once reordered, has a band of about this many columns.
constexpr double typical_band = 16384;

Estimate roughly(Estimate estimate) {
  estimate.deviation = std::max(estimate.deviation, rough_spread * estimate.time);
  return estimate;
}

Estimate gemm_on(int threads, const Gemm& gemm, const CpuContext& context) {
  const Cpu& cpu = context.cpu;
  const BlasCosts& blas = gemm.precision == Precision::f64 ? cpu.blas.f64 : cpu.blas.f32;
  const int busy = threads * context.ranks;
  Demand demand;
  demand.add(
      Resource::fork,
      gemm.batch * std::max(blas.call.at(threads), threads > 1 ? cpu.fork.at(threads) : Seconds{}),
      blas.call);
  demand.add(Resource::compute, gemm.flops() * context.ranks / blas.rate.at(busy), blas.rate);
  demand.add(Resource::l2, gemm.inputs() * context.ranks / blas.packing.at(busy), blas.packing);
  demand.add(Resource::l2, gemm.output() * context.ranks / blas.output.at(busy), blas.output);

  const CoreClass& kind = cpu.classes[0];
  const Cache& last = kind.caches.back();
  const double instances = std::min(busy, std::max(1, kind.cores / last.shared_by));
  const Bytes held =
      (gemm.inputs() + gemm.output() + context.between_calls) * context.ranks / instances;
  const double misses = last.misses.at(held / last.size.value());
  const Bandwidths& memory = cpu.memory.bandwidth;
  demand.add(Resource::memory,
             misses * context.ranks *
                 (gemm.inputs() / memory[Mix::load].at(busy) +
                  gemm.output() / memory[Mix::store].at(busy)),
             memory[Mix::load]);

  // The library packs, then multiplies, and little of that overlaps.
  Estimate estimate = demand.sum(blas_spread);
  estimate.flops = gemm.flops();
  estimate.memory_traffic = misses * (gemm.inputs() + 2 * gemm.output());
  return estimate;
}

}  // namespace

Estimate on_cpu(const Gemm& gemm, const CpuContext& context) {
  if (size_of(gemm.precision) < Bytes{4}) {
    refuse("a CPU's BLAS has no {} gemm; use -D precision=f32, or run it on a GPU",
           name_of(gemm.precision));
  }
  if (context.notes != nullptr && !context.cpu.blas.library.empty())
    context.notes->push_back("by " + context.cpu.blas.library);
  // A BLAS keeps a product that is too small to share on one thread.
  return std::min(gemm_on(1, gemm, context), gemm_on(context.threads, gemm, context),
                  [](const Estimate& a, const Estimate& b) { return a.time < b.time; });
}

Estimate on_cpu(const Spmv& spmv, const CpuContext& context) {
  const auto with_band = [&](double band, const CpuContext& where) {
    LoopKernel kernel = as_loops(spmv, std::min(band, spmv.cols));
    // The thread that gets the longest row has that much more than its even share.
    const double longest = std::max(0.0, spmv.row_max - spmv.nnz / spmv.rows);
    kernel.loops[0].imbalance = 1 + longest * context.threads / spmv.nnz;
    return on_cpu(kernel, where);
  };
  Estimate estimate = with_band(spmv.band.value_or(typical_band), context);
  if (spmv.band || spmv.cols <= typical_band) return estimate;

  CpuContext quiet = context;
  quiet.notes = nullptr;
  const Seconds scattered = with_band(spmv.cols, quiet).time;
  // Wholly scattered columns are rare: put them three deviations out.
  estimate.deviation = estimate.time * std::hypot(estimate.deviation / estimate.time,
                                                  std::log(scattered / estimate.time) / 3);
  if (context.notes != nullptr) {
    context.notes->push_back(
        fmt::format("a row's entries are taken to lie within {} columns (set band); wholly "
                    "scattered, a call takes {}",
                    typical_band, to_text(scattered)));
  }
  return estimate;
}

Estimate on_cpu(const Conv2d& conv, const CpuContext& context) {
  return roughly(on_cpu(conv.as_gemm(), context));
}

Estimate on_cpu(const RowNorm& norm, const CpuContext& context) {
  return roughly(on_cpu(as_loops(norm), context));
}

Estimate on_cpu(const Fft& fft, const CpuContext& context) {
  // Each axis takes a pass over the data for every factor that fits in a private cache.
  const std::vector<Cache>& caches = context.cpu.classes[0].caches;
  const double longest = caches[std::min<std::size_t>(1, caches.size() - 1)].effective_size() /
                         (4 * size_of(fft.precision));
  double passes = 0;
  double work = 0;
  for (const double length : fft.lengths) {
    const FftLength plan = plan_fft_length(length);
    const double transforms = plan.transforms * plan.padded / length;
    passes += transforms * std::ceil(std::log(plan.padded) / std::log(longest));
    work += transforms * plan.flops_per_value;
  }
  passes = std::max(1.0, passes);
  LoopKernel pass = elementwise_loop(fft.precision, 2 * fft.values(), 1);
  pass.statements[0].operations = {};
  pass.statements[0].operations[Operation::fma] = work / 4 / passes / fft_share_of_peak;
  Estimate estimate = on_cpu(pass, context);
  estimate *= passes;
  estimate.flops = fft.flops();
  return roughly(std::move(estimate));
}

Estimate on_cpu(const Counts& counts, const CpuContext& context) {
  return roughly(on_cpu(as_loops(counts), context));
}

}  // namespace hetcast
