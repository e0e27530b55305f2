#include "model/device/roofline.hpp"

#include <algorithm>

#include "model/device/reuse.hpp"

namespace hetcast {
namespace {

/// The same allowance as for the other laws, so that coverage can be compared.
constexpr double roofline_spread = 0.13;

Estimate slower_of(const Counts& work, Roof roof, const Provenance& peak_source,
                   const Provenance& bandwidth_source) {
  Demand demand;
  demand.add(Resource::compute, work.flops / roof.peak, peak_source);
  demand.add(Resource::memory, work.bytes / roof.bandwidth, bandwidth_source);
  Estimate estimate = demand.combine(
      roofline_spread, [](const ResourceTimes& t) { return std::ranges::max(t.values); });
  estimate.flops = work.flops;
  estimate.memory_traffic = work.bytes;
  return estimate;
}

const Parameter<FlopRate>& peak_of(const Gpu& gpu, Precision precision, bool matrix) {
  return matrix ? gpu.matrix_peak(precision) : gpu.vector_peak(precision);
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

Roof roof_of(const Cpu& cpu, Precision precision, int threads, int ranks) {
  return {cpu.peak(precision, threads * ranks) / ranks,
          cpu.memory.bandwidth[Mix::triad].at(threads * ranks) / ranks};
}

Roof roof_of(const Gpu& gpu, Precision precision, bool matrix) {
  return {peak_of(gpu, precision, matrix).value(),
          gpu.memory.usable_bandwidth() * gpu.memory.efficiency.value()};
}

Estimate roofline(const Counts& work, const CpuContext& context) {
  const Cpu& cpu = context.cpu;
  return slower_of(work, roof_of(cpu, work.precision, context.threads, context.ranks),
                   cpu.classes[0].units.back().f64[Operation::fma].throughput,
                   cpu.memory.bandwidth[Mix::triad]);
}

Estimate roofline(const Counts& work, const GpuContext& context, bool matrix) {
  const Gpu& gpu = context.gpu;
  return slower_of(work, roof_of(gpu, work.precision, matrix), peak_of(gpu, work.precision, matrix),
                   gpu.memory.bandwidth);
}

}  // namespace hetcast
