#include <algorithm>
#include <cmath>

#include "model/device/fft_length.hpp"
#include "model/device/gpu_law.hpp"
#include "model/device/gpu_resources.hpp"

namespace hetcast {
namespace {

// The law's own error: for the kinds of transform that were measured, and for the others.
constexpr double measured_spread = 0.2;
constexpr double untested_spread = 0.35;

struct Passes {
  double count = 0;
  /// In units of one plain read and write of the data.
  double cost = 0;
};

/// A transform that fits in shared memory takes one pass. A longer one is split into shorter ones,
/// which lie across rows; the longer each is, the fewer neighbours a block can load together.
Passes passes_for(double length, bool contiguous, double capacity, const FftLibrary& library) {
  Passes best{1, INFINITY};
  for (int count = 1; count <= 6; ++count) {
    const double fill = std::pow(length, 1.0 / count) / capacity;
    if (fill > 1 && count < 6) continue;
    const double across =
        1 + library.strided.value() + library.crowding.value() * std::min(1.0, fill);
    const double cost = count == 1 && contiguous ? 1 : count * across;
    if (cost < best.cost) best = {1.0 * count, cost};
  }
  return best;
}

}  // namespace

Estimate on_gpu(const Fft& fft, const GpuContext& context) {
  const Gpu& gpu = context.gpu;
  const FftLibrary& library = gpu.fft;
  const double capacity = gpu.sm.shared_memory.value() / (2 * size_of(fft.precision));
  Passes total;
  double flops_per_value = 0;
  bool untested = fft.real || std::ranges::min(fft.lengths) > 1;
  for (const double length : fft.lengths) {
    if (length <= 1) continue;
    const bool contiguous = total.count == 0;
    // Real input is packed into a complex transform of half the length, where that is whole.
    const bool packed = fft.real && contiguous && std::fmod(length, 2) == 0;
    const FftLength plan = plan_fft_length(packed ? length / 2 : length);
    const double growth = plan.transforms * plan.padded / (packed ? length / 2 : length) *
                          (fft.real && contiguous && !packed ? 2 : 1);
    const Passes passes = passes_for(plan.padded, contiguous, capacity, library);
    // A rare radix, and the unpacking of a real transform, have kernels of their own.
    const bool unpacks = packed && (!plan.power_of_two || passes.count > 1);
    const double extra = (plan.padded > 127 ? plan.rare_factors : 0) + (unpacks ? 1 : 0);
    total.count += plan.transforms * passes.count + extra;
    total.cost +=
        growth * passes.cost * (plan.power_of_two ? 1 : 1 + library.mixed_radix.value()) + extra;
    flops_per_value += growth * plan.flops_per_value;
    untested = untested || plan.transforms > 1 || plan.rare_factors > 0;
  }
  total = {std::max(1.0, total.count), std::max(1.0, total.cost)};

  Demand demand;
  demand.add(Resource::launch, total.count * gpu.launch.value(), gpu.launch);
  const FlopRate rate = gpu.vector_peak(fft.precision).value() *
                        std::min(1.0, library.compute.value()) *
                        sustained_share(gpu, fft.precision, false);
  demand.add(Resource::compute, Flops{flops_per_value * fft.values()} / rate, library.compute);
  // Threads trade values through shared memory after every radix-8 step, of 15 flops a value.
  demand.add(Resource::shared_memory,
             2 * fft.size() * (flops_per_value / 15) /
                 (gpu.sm.shared_bytes_per_cycle.value() * gpu.sm_cycles()),
             gpu.sm.shared_bytes_per_cycle);
  const Bytes swept = fft.size() * total.count;
  const Bytes moved =
      charge_traffic(demand, gpu,
                     {swept, swept, 2 * fft.size() + context.between_calls,
                      library.streaming.value() * total.count / total.cost, &library.streaming});
  if (context.notes != nullptr)
    context.notes->push_back(
        fmt::format("{} passes over the data, which cost as much as {:.1f} plain ones", total.count,
                    total.cost));
  return gpu_time(demand, untested ? untested_spread : measured_spread, fft.flops(), moved);
}

}  // namespace hetcast
