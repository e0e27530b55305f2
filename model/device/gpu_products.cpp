#include <algorithm>
#include <cmath>

#include "model/device/gpu_law.hpp"
#include "model/device/gpu_resources.hpp"
#include "model/device/gpu_tiling.hpp"

namespace hetcast {
namespace {

// The laws' own errors, set so that their intervals cover GPUs left out of the fit.
constexpr double gemm_spread = 0.15;
constexpr double conv_spread = 0.38;
/// For filters and formats that no measurement stands behind.
constexpr double untested_conv_spread = 0.45;

/// Tensor kernels load 16 bytes at a time, and have slow fallbacks for other leading dimensions.
double alignment_rate(const Gpu& gpu, Precision precision, std::initializer_list<double> leading) {
  const bool aligned = std::ranges::all_of(
      leading, [&](double length) { return std::fmod(length * size_of(precision).si(), 16) == 0; });
  return aligned || !gpu.tensor[precision].known() || precision == Precision::f64 ||
                 precision == Precision::f32
             ? 1
             : gpu.gemm.unaligned.value();
}

void explain(const GpuContext& context, const Tiling& tiling, Precision precision,
             std::string_view algorithm) {
  if (context.notes == nullptr) return;
  context.notes->push_back(fmt::format("{}{}", algorithm, tiling.text(context.gpu)));
  if (const double share = sustained_share(context.gpu, precision, tiling.tensor); share < 0.97) {
    context.notes->push_back(
        fmt::format("the power limit holds the clock to {:.0f}% of boost", 100 * share));
  }
}

struct ConvMethod {
  std::string_view name;
  Tiling tiling;
  Estimate estimate;
};

/// One kernel that multiplies, and reads and writes the tensors once.
ConvMethod fused(std::string_view name, const Conv2d& conv, const Gemm& products, double rate,
                 const GpuContext& context, double spread) {
  const Gpu& gpu = context.gpu;
  const Tiling tiling =
      best_tiling(products, gpu, {.rate = rate, .splits_k = false, .least_area = 128 * 64});
  const Gemm direct = conv.as_gemm();
  Demand demand;
  demand.add(Resource::launch, gpu.launch.value() + gpu.conv.setup.value(), gpu.conv.setup);
  tiling.charge(demand, gpu);
  const Bytes moved = charge_beyond_l2(
      demand, gpu,
      {conv.inputs(), direct.output(), conv.inputs() + direct.output() + context.between_calls,
       gpu.gemm.streaming.value()});
  return {name, tiling, gpu_time(demand, spread, direct.flops(), moved)};
}

double whole(double length, double unit) { return std::ceil(length / unit) * unit; }

/// F(4 x 4, r x r): transform the inputs and filters, a product for each of (r + 3)^2 positions,
/// and transform back. Source: Lavin and Gray, CVPR 2016.
ConvMethod winograd(const Conv2d& conv, const GpuContext& context, double spread) {
  const Gpu& gpu = context.gpu;
  const Gemm products{
      conv.precision, conv.out_channels,
      conv.batch * whole(conv.height.output(), 4) * whole(conv.width.output(), 4) / 16,
      conv.in_channels, std::pow(conv.height.kernel + 3, 2)};
  const Gemm direct = conv.as_gemm();
  const Bytes scratch = products.inputs() + products.output();
  const Tiling tiling = best_tiling(products, gpu, {.rate = gpu.conv.winograd.value()});
  Demand multiplying;
  tiling.charge(multiplying, gpu);
  const Bytes product_traffic =
      charge_beyond_l2(multiplying, gpu, {products.inputs(), products.output(), scratch});
  Demand transforming;
  transforming.add(Resource::launch, 4 * gpu.launch.value() + gpu.conv.setup.value(),
                   gpu.conv.setup);
  const Bytes transform_traffic =
      charge_traffic(transforming, gpu,
                     {conv.inputs() + products.output(), products.inputs() + direct.output(),
                      scratch + conv.inputs() + direct.output(), gpu.conv.transforms.value(),
                      &gpu.conv.transforms});
  Estimate estimate = gpu_time(multiplying, spread, direct.flops(), product_traffic);
  estimate += gpu_time(transforming, spread, {}, transform_traffic);
  return {"Winograd F(4 x 4), in ", tiling, estimate};
}

}  // namespace

Estimate on_gpu(const Gemm& gemm, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  const double rate =
      alignment_rate(gpu, gemm.precision,
                     {gemm.trans_a ? gemm.k : gemm.m, gemm.trans_b ? gemm.n : gemm.k, gemm.m});
  const Tiling tiling = best_tiling(gemm, gpu, {.rate = rate});
  Demand demand;
  demand.add(Resource::launch, gpu.launch.value() * (tiling.splits > 1 ? 2 : 1), gpu.launch);
  tiling.charge(demand, gpu);
  if (rate < 1) demand.also_uses(Resource::tensor, gpu.gemm.unaligned);
  const Bytes moved = charge_beyond_l2(
      demand, gpu,
      {gemm.inputs(), gemm.output(), gemm.inputs() + gemm.output() + context.between_calls,
       gpu.gemm.streaming.value()});
  explain(context, tiling, gemm.precision, "");
  // A library's choice of kernel is least predictable for batches and for thin products.
  const bool awkward = gemm.batch > 1 || std::min({gemm.m, gemm.n, gemm.k}) < 128;
  return gpu_time(demand, (awkward ? 1.6 : 0.8) * gemm_spread, gemm.flops(), moved);
}

Estimate on_gpu(const Conv2d& conv, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  const double side = conv.height.kernel;
  const bool dense_square =
      side == conv.width.kernel && conv.height.stride == 1 && conv.width.stride == 1;
  const double spread = dense_square && side == 3 && conv.precision == Precision::f32
                            ? conv_spread
                            : untested_conv_spread;
  const double aligned = alignment_rate(gpu, conv.precision, {conv.in_channels, conv.out_channels});
  // A 1 x 1 filter needs no index arithmetic, so it is nearly a plain product.
  const double implicit = side * conv.width.kernel == 1 ? std::sqrt(gpu.conv.implicit.value())
                                                        : gpu.conv.implicit.value();
  ConvMethod best =
      fused("implicit GEMM, in ", conv, conv.as_gemm(), implicit * aligned, context, spread);
  const auto consider = [&](ConvMethod other) {
    if (other.estimate.time < best.estimate.time) best = std::move(other);
  };
  // cuDNN has Winograd kernels for the vector units only, and none in f64.
  if (dense_square && conv.precision != Precision::f64 && !best.tiling.tensor) {
    if (side == 3) {
      // F(2 x 2, 3 x 3) takes 16 products for 4 outputs, and keeps its transforms in the SM.
      // A block makes 8 x 16 pixels of one image, in 32 channels, from 8 channels at a time.
      const Gemm products{
          conv.precision, whole(conv.out_channels, 32),
          4 * conv.batch * whole(conv.height.output(), 8) * whole(conv.width.output(), 16),
          whole(conv.in_channels, 8)};
      consider(fused("fused Winograd F(2 x 2), in ", conv, products,
                     gpu.conv.fused_winograd.value(), context, spread));
    }
    if (side == 3 || side == 5) consider(winograd(conv, context, spread));
  }
  explain(context, best.tiling, conv.precision, best.name);
  return best.estimate;
}

}  // namespace hetcast
