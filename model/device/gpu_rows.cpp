// Library kernels that work row by row: sparse products, softmax and layer normalisation.

#include <algorithm>
#include <cmath>

#include "model/device/gpu_law.hpp"
#include "model/device/gpu_resources.hpp"
#include "model/device/roofline.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

// The laws' own errors, set so that their intervals cover GPUs left out of the fit.
constexpr double spmv_spread = 0.35;
/// Whether a library balances a long row depends on its version.
constexpr double long_row_spread = 1.1;
constexpr double row_norm_spread = 0.17;

/// A warp keeps a row of this many bytes in its registers.
constexpr Bytes row_in_registers = 4 * kibibyte;

}  // namespace

Estimate on_gpu(const Spmv& spmv, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  const SpmvLibrary& library = gpu.spmv;
  const Counts work = compulsory_work(spmv);
  const Bytes output = spmv.rows * size_of(spmv.precision);
  const double mean = spmv.nnz / spmv.rows;
  const Bytes window = std::min(spmv.cols, spmv.band.value_or(spmv.cols)) * size_of(spmv.precision);
  // With a band, each gather fetches a sector from it. Without one, uneven rows are the sign of a
  // graph, whose gathers scatter, and cost more as x outgrows L2; a mesh's columns cluster.
  const double scatter = spmv.band ? 0
                                   : spmv.row_stddev / (spmv.row_stddev + 2 * mean) *
                                         (window / (window + gpu.l2.size.value()));
  const Bytes overheads{spmv.rows * library.row_bytes.value() +
                        spmv.nnz * library.gather_bytes.value() * scatter};
  const double efficiency = library.streaming.value() * (work.bytes / (work.bytes + overheads));

  Demand demand;
  demand.add(Resource::launch, 2 * gpu.launch.value(), gpu.launch);
  demand.add(Resource::compute, work.flops / gpu.vector_peak(spmv.precision).value(),
             gpu.vector_peak(spmv.precision));
  charge_l2(demand, gpu, work.bytes + overheads);
  Bytes moved = charge_beyond_l2(demand, gpu,
                                 {work.bytes - output, output, work.bytes + context.between_calls,
                                  efficiency, &library.streaming});
  if (spmv.band) {
    const Bytes gathered =
        spmv.nnz * gpu.memory.sector.value() * std::max(0.0, 1 - gpu.l1.size.value() / window);
    // A lone sector takes L2 as long as two in a stream.
    charge_l2(demand, gpu, gathered);
    moved +=
        charge_traffic(demand, gpu,
                       {gathered,
                        {},
                        window,
                        gpu.memory.gather_efficiency.value() / gpu.memory.read_efficiency.value()});
  }
  const Seconds longest =
      spmv.row_max * library.long_row.value() / (1 + mean / library.wide_rows.value());
  Estimate estimate = gpu_time(demand, spmv_spread, work.flops, moved);
  // The longest row ends last, while the rest of the GPU waits.
  Demand tail;
  tail.add(Resource::dependency_chain, longest, library.long_row);
  estimate += tail.sum(0);
  // The row's share of the time if the library were four times worse at it.
  const double exposure = std::min(1.0, 4 * (longest / estimate.time));
  estimate.deviation = std::max(estimate.deviation, long_row_spread * exposure * estimate.time);
  if (context.notes != nullptr) {
    context.notes->push_back(fmt::format("{:.3g} entries in a row; the longest row alone takes {}",
                                         mean, to_text(longest)));
  }
  return estimate;
}

Estimate on_gpu(const RowNorm& norm, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  const bool softmax = norm.kind == RowNorm::Kind::softmax;
  const RowNormLibrary& library = softmax ? gpu.softmax : gpu.layernorm;
  const Bytes row = norm.cols * size_of(norm.precision);
  // Softmax reads a long row three times and layer normalisation twice. The rereads hit while the
  // rows in progress fit in the caches.
  const bool in_registers = softmax && row <= row_in_registers;
  const double long_row_rereads = softmax ? 2 : 1;
  const double rereads = in_registers ? 0 : long_row_rereads;
  const Bytes in_progress = row * std::min(norm.rows, library.rows_per_sm.value() * gpu.sm.count);
  const Bytes caches = gpu.l2.size.value() + gpu.l1.size.value() * gpu.sm.count;
  const double reread_misses = 1 / (1 + std::pow(caches / in_progress, 2));

  Demand demand;
  demand.add(Resource::launch, gpu.launch.value(), gpu.launch);
  demand.add(Resource::compute, 2 * norm.flops() / gpu.vector_peak(norm.precision).value(),
             gpu.vector_peak(norm.precision));
  // A row is one block's work, so a few long rows leave most SMs idle.
  const double busy_share = std::min(1.0, norm.rows / gpu.sm.count);
  demand.add(Resource::l1,
             (2 + rereads) * norm.size() /
                 (gpu.l1.bytes_per_cycle.value() / 4 * gpu.sm_cycles() * busy_share) *
                 (1 - busy_share),
             gpu.l1.bytes_per_cycle);
  demand.add(Resource::dependency_chain,
             std::ceil(norm.rows / gpu.sm.count) * library.row_cycles.value() *
                 (in_registers ? 0.1 : 1) / gpu.clock.value(),
             library.row_cycles);
  const Bytes moved =
      charge_traffic(demand, gpu,
                     {norm.size() * (1 + rereads * reread_misses), norm.size(),
                      2 * norm.size() + context.between_calls,
                      in_registers ? 1 : library.streaming.value(), &library.streaming});
  if (context.notes != nullptr)
    context.notes->push_back(fmt::format("each row is read {:.1f} times from beyond the SM",
                                         1 + rereads * reread_misses));
  return gpu_time(demand, row_norm_spread, norm.flops(), moved);
}

}  // namespace hetcast
