#include "model/device/roofline.hpp"

#include <algorithm>

#include "model/device/reuse.hpp"

namespace hetcast {
namespace {

/// The same allowance as for the other laws, so that coverage can be compared.
constexpr double roofline_spread = 0.13;

Estimate slower_of(const Counts& work, FlopRate peak, const Provenance& peak_source,
                   ByteRate bandwidth, const Provenance& bandwidth_source) {
  Demand demand;
  demand.add(Resource::compute, work.flops / peak, peak_source);
  demand.add(Resource::memory, work.bytes / bandwidth, bandwidth_source);
  Estimate estimate = demand.combine(
      roofline_spread, [](const ResourceTimes& t) { return std::ranges::max(t.values); });
  estimate.flops = work.flops;
  estimate.memory_traffic = work.bytes;
  return estimate;
}

}  // namespace

Counts compulsory_work(const LoopKernel& kernel) {
  const Lines lines = reuse_profile(kernel, {Bytes{32}, 4 * kibibyte}).back().lines;
  return {kernel.precision, flops_of(kernel), lines.read + lines.written};
}

Counts compulsory_work(const Gemm& gemm) {
  return {gemm.precision, gemm.flops(), gemm.inputs() + gemm.output()};
}

Counts compulsory_work(const Conv2d& conv) {
  return {conv.precision, conv.as_gemm().flops(), conv.inputs() + conv.as_gemm().output()};
}

Counts compulsory_work(const Fft& fft) { return {fft.precision, fft.flops(), 2 * fft.size()}; }

Counts compulsory_work(const RowNorm& norm) {
  return {norm.precision, norm.flops(), 2 * norm.size()};
}

Counts compulsory_work(const Spmv& spmv) {
  const Bytes value = size_of(spmv.precision);
  const Bytes index{4};
  return {spmv.precision, Flops{2 * spmv.nnz},
          (spmv.nnz + spmv.rows) * (value + index) + std::min(spmv.cols, spmv.nnz) * value};
}

Estimate roofline(const Counts& work, const CpuContext& context) {
  const Cpu& cpu = context.cpu;
  const int busy = context.threads * context.ranks;
  const ThreadCurve<ByteRate>& bandwidth = cpu.memory.bandwidth[Mix::triad];
  return slower_of(work, cpu.peak(work.precision, busy) / context.ranks,
                   cpu.classes[0].units.back().f64[Operation::fma].throughput,
                   bandwidth.at(busy) / context.ranks, bandwidth);
}

Estimate roofline(const Counts& work, const GpuContext& context, bool matrix) {
  const Gpu& gpu = context.gpu;
  const Parameter<FlopRate>& peak =
      matrix ? gpu.matrix_peak(work.precision) : gpu.vector_peak(work.precision);
  return slower_of(work, peak.value(), peak,
                   gpu.memory.usable_bandwidth() * gpu.memory.efficiency.value(),
                   gpu.memory.bandwidth);
}

}  // namespace hetcast
