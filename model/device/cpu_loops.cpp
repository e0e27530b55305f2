#include <algorithm>
#include <cmath>

#include "model/device/cpu_law.hpp"
#include "model/device/cpu_memory.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

/// The law's own error, from `validate --run`; see docs/accuracy.md.
constexpr double loop_spread = 0.13;

/// One thread's part of a kernel.
struct Share {
  LoopKernel kernel;
  /// Threads that get work.
  int team = 1;
  double forks = 0;
  double reductions = 0;
};

/// Splits the outermost parallel loop above each statement.
Share split_among(const LoopKernel& kernel, int threads) {
  Share share{.kernel = kernel};
  std::vector<bool> done(kernel.loops.size());
  for (const Statement& statement : kernel.statements) {
    double runs = 1;
    for (const std::size_t position : statement.loops) {
      const Loop& loop = kernel.loops[position];
      if (loop.parallel && !done[position]) {
        done[position] = true;
        share.kernel.loops[position].trips =
            std::min(loop.trips, std::ceil(loop.trips / threads) *
                                     std::lerp(loop.imbalance, 1.0, 1.0 / threads));
        share.team = std::max(share.team, static_cast<int>(std::min<double>(threads, loop.trips)));
        (statement.accumulators && position == statement.loops.back() ? share.reductions
                                                                      : share.forks) += runs;
      }
      if (loop.parallel) break;
      runs *= loop.trips;
    }
  }
  return share;
}

/// (data^p + core^p - included^p)^(1/p): a plain stream takes exactly its measured time, and core
/// work beyond a plain stream's overlaps with it as measured.
Seconds core_with_data(Seconds core, Seconds data, Seconds included, double exponent) {
  const Seconds longer = std::max(core, data);
  included = std::min({included, core, data});
  if (longer <= Seconds{}) return {};
  const auto power = [&](Seconds time) { return std::pow(time / longer, exponent); };
  return longer * std::pow(power(core) + power(data) - power(included), 1 / exponent);
}

void explain(Notes& notes, const Share& share, const Cpu& cpu, const MemoryCost& memory) {
  const LoopKernel& kernel = share.kernel;
  if (kernel.statements.empty()) return;
  const Statement& hottest = *std::ranges::max_element(
      kernel.statements, {}, [&](const Statement& s) { return executions(kernel, s); });
  const int bits = cpu.classes[0].unit(vector_bits(kernel, hottest, cpu)).bits;
  notes.push_back(fmt::format("{} on {}, each touching {}",
                              bits == 64 ? "scalar code" : fmt::format("{}-bit vectors", bits),
                              counted(share.team, "thread"), to_text(memory.footprint)));
}

Estimate on_core(const Share& share, const BusyCore& core, const CpuContext& context) {
  const Cpu& cpu = context.cpu;
  Demand demand;
  const Seconds core_time = charge_core(demand, share.kernel, core);
  const MemoryCost memory = charge_memory(demand, share.kernel, core, context.between_calls);
  demand.add(Resource::fork, share.forks * cpu.fork.at(context.threads), cpu.fork);
  demand.add(Resource::fork, share.reductions * cpu.reduction.at(context.threads), cpu.reduction);

  const auto slowest_in_core = [](const ResourceTimes& t) {
    return std::max({t[Resource::compute], t[Resource::l1], t[Resource::dependency_chain]});
  };
  const auto streams = [](const ResourceTimes& t) {
    return t[Resource::l2] + t[Resource::l3] + t[Resource::memory];
  };
  // The totals by resource hide which statement or level they came from; these ratios restore it.
  const auto ratio = [](Seconds a, Seconds b) { return b > Seconds{} ? a / b : 1.0; };
  const double core_scale = ratio(core_time, slowest_in_core(demand.busy()));
  const double stream_scale = ratio(memory.streaming, streams(demand.busy()));
  // Loads share ports and queues with the lines that come in, which arithmetic does not.
  const double crowding = ratio(demand.busy()[Resource::l1], slowest_in_core(demand.busy()));
  const double exponent =
      overlap_exponent(std::lerp(cpu.compute_overlap.value(), cpu.load_overlap.value(), crowding));
  Estimate estimate = demand.combine(loop_spread, [&](const ResourceTimes& t) {
    const Seconds in_core =
        core_scale * slowest_in_core(t) + t[Resource::branches] + t[Resource::atomics];
    const Seconds data = stream_scale * streams(t) + t[Resource::memory_latency];
    return t[Resource::fork] + core_with_data(in_core, data, memory.included_core_time, exponent);
  });
  estimate.memory_traffic = memory.traffic * share.team;
  if (context.notes != nullptr && &core.kind == cpu.classes.data())
    explain(*context.notes, share, cpu, memory);
  return estimate;
}

}  // namespace

Estimate on_cpu(const LoopKernel& kernel, const CpuContext& context) {
  const Share share = split_among(kernel, context.threads);
  const int node_threads = share.team * context.ranks;
  const std::vector<int> by_class = context.cpu.threads_by_class(node_threads);
  // An even split waits for the slowest class of core.
  Estimate slowest;
  for (std::size_t i = 0; i < by_class.size() && by_class[i] > 0; ++i) {
    Estimate estimate =
        on_core(share, {context.cpu, context.cpu.classes[i], by_class[i], node_threads, share.team},
                context);
    if (estimate.time >= slowest.time) slowest = std::move(estimate);
  }
  slowest.flops = flops_of(kernel);
  return slowest;
}

}  // namespace hetcast
