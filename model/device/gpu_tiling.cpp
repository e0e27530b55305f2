#include "model/device/gpu_tiling.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/device/gpu_resources.hpp"

namespace hetcast {
namespace {

/// The long side, and the short.
constexpr std::array<std::array<double, 2>, 7> tile_shapes{
    {{256, 128}, {128, 128}, {128, 64}, {64, 64}, {128, 32}, {64, 32}, {64, 8}}};
/// A library does not split k into parts shorter than this.
constexpr double least_depth = 256;
constexpr double most_splits = 16;

Precision efficiency_key(Precision precision, bool tensor) {
  if (tensor) return precision == Precision::bf16 ? Precision::f16 : precision;
  return precision == Precision::f64 ? Precision::f64 : Precision::f32;
}

}  // namespace

void Tiling::charge(Demand& demand, const Gpu& gpu) const {
  demand.add(tensor ? Resource::tensor : Resource::compute, compute, *source);
  charge_l2(demand, gpu, l2_traffic);
}

std::string Tiling::text(const Gpu& gpu) const {
  return fmt::format(
      "{} x {} tiles on the {} units{}: {:.3g} waves over {} SMs, at {:.0f}% occupancy of the last",
      rows, cols, tensor ? "tensor" : "vector",
      splits > 1 ? fmt::format(", k split in {}", splits) : "", waves, gpu.sm.count,
      100 * (waves + 1 - std::ceil(waves)));
}

Tiling best_tiling(const Gemm& gemm, const Gpu& gpu, const TilingRules& rules) {
  const GemmLibrary& library = gpu.gemm;
  const bool tensor = gpu.tensor[gemm.precision].known();
  const GemmUnit& unit = tensor ? library.tensor : library.vector;
  const Parameter<double>& efficiency = unit.efficiency[efficiency_key(gemm.precision, tensor)];
  const double sms = gpu.sm.count;
  const FlopRate peak = gpu.matrix_peak(gemm.precision).value() / sms;
  const double share =
      efficiency.value() * sustained_share(gpu, gemm.precision, tensor) * rules.rate;
  const Bytes element = size_of(gemm.precision);
  // A matrix-vector product has kernels of its own, which only stream.
  if (std::min(gemm.m, gemm.n) <= 1) {
    return {.rows = std::min(gemm.m, 128.0),
            .cols = std::min(gemm.n, 128.0),
            .waves = std::ceil(std::max(gemm.m, gemm.n) / 128) * gemm.batch / sms,
            .compute = gemm.flops() / gpu.vector_peak(gemm.precision).value(),
            .l2_traffic = gemm.inputs() + gemm.output(),
            .source = &efficiency};
  }
  const double least_area =
      gemm.batch > 1 ? std::pow(library.batched_tile.value(), 2) : rules.least_area;
  const double rounding = std::min(1.0, library.wave_rounding.value());
  const double tile_cost = unit.tile_cost.value();
  const ByteRate l2 = gpu.l2.bytes_per_cycle.value() * gpu.sm_cycles();

  Tiling best;
  Seconds best_time{INFINITY};
  const auto consider = [&](double rows, double cols, double tiles, double splits) {
    const double waves = tiles * splits / sms;
    const double loading = (1 + tile_cost * 64 * (1 / rows + 1 / cols)) / (1 + tile_cost);
    const Flops per_tile{2 * std::max(rows * cols, least_area) *
                         (gemm.k / splits + unit.startup.value())};
    const Seconds compute = std::max(1.0, std::lerp(waves, std::ceil(waves), rounding)) * per_tile /
                            (peak * std::min(1.0, share / loading));
    // Blocks that run side by side share about half of their panels before L2 sees the requests.
    const Bytes panels =
        std::max(gemm.inputs(),
                 tiles * (std::min(rows, gemm.m) + std::min(cols, gemm.n)) * gemm.k * element / 2);
    const Bytes traffic = panels + gemm.output() * (2 * splits - 1);
    if (const Seconds time = compute + traffic / l2 / 4; time < best_time) {
      best_time = time;
      best = {rows, cols, splits, waves, tensor, compute, traffic, &efficiency};
    }
  };
  for (const auto& [longer, shorter] : tile_shapes) {
    const double rows = gemm.m >= gemm.n ? longer : shorter;
    const double cols = gemm.m >= gemm.n ? shorter : longer;
    const double tiles = std::ceil(gemm.m / rows) * std::ceil(gemm.n / cols) * gemm.batch;
    consider(rows, cols, tiles, 1);
    const double splits =
        std::floor(std::min({2 * sms / tiles, gemm.k / least_depth, most_splits}));
    if (splits > 1 && gemm.batch == 1 && rules.splits_k) consider(rows, cols, tiles, splits);
  }
  return best;
}

}  // namespace hetcast
