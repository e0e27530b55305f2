#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "model/device/gpu_law.hpp"
#include "model/device/gpu_mapping.hpp"
#include "model/device/gpu_resources.hpp"
#include "model/device/reuse.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

// The law's own error: for plain streams, which were measured widely, and for other nests.
constexpr double stream_spread = 0.05;
constexpr double many_streams_spread = 0.13;
constexpr double nest_spread = 0.35;

/// L1 serves a warp one line of this size at a time.
constexpr double l1_line = 128;
/// Iterations of a serial loop whose loads a compiler issues together, by unrolling it.
constexpr double unrolled = 4;
/// Starting and retiring a block, from the stream kernels of RRZE's gpu-benches at low occupancy.
constexpr double block_turnover_cycles = 375;

/// Issue slots that a warp spends at a barrier, and on the loop test and guard that go with one.
constexpr double barrier_slots = 12;

/// An L2 slice reads a sector before it writes a part of it. From transposes on an H200.
constexpr double partial_store_cost = 3;
/// L1 looks up a line in this share of a cycle, where its banks allow. From an H200 too.
constexpr double least_line_share = 0.4;
/// The branch to the rare slow path of a division or a root, which nothing is moved across.
constexpr double slow_path_cycles = 70;

/// Instructions: on the pipe of the precision, on the special function units, and elsewhere.
struct Cost {
  double fmas;
  double special;
  double others;
};

/// The sequences of CUDA's math library without fast math, as they time on an H200.
Cost cost_of(Operation operation, Precision precision) {
  const bool wide = precision == Precision::f64;
  if (operation == Operation::divide) return wide ? Cost{8, 1, 8} : Cost{5, 2, 6};
  if (operation == Operation::sqrt) return wide ? Cost{8, 1, 12} : Cost{5, 1, 6};
  if (operation == Operation::exp) return wide ? Cost{16, 0, 14} : Cost{6, 1, 3};
  if (operation == Operation::log || operation == Operation::sin)
    return wide ? Cost{30, 0, 35} : Cost{18, 0, 10};
  return operation == Operation::integer ? Cost{0, 0, 1} : Cost{1, 0, 0};
}

class NestLaw {
 public:
  NestLaw(const Mapping& mapping, const GpuContext& context, Bytes other_nests)
      : mapping_(mapping),
        nest_(mapping.nest),
        gpu_(context.gpu),
        between_calls_(context.between_calls + other_nests),
        geometry_{gpu_.memory.sector.value(), 1024 * gpu_.memory.sector.value() / 32},
        // SMs finish together only if the blocks divide evenly among them.
        idle_(std::ceil(mapping.blocks / gpu_.sm.count) * gpu_.sm.count / mapping.blocks) {}

  Estimate estimate() {
    demand_.add(Resource::launch,
                mapping_.launches * (mapping_.reduces && mapping_.axes.size() == 1 ? 2 : 1) *
                    gpu_.launch.value(),
                gpu_.launch);
    charge_memory();
    for (const Statement& statement : nest_.statements) {
      charge_pipes(statement);
      demand_.add(Resource::shared_memory,
                  warp_executions(statement) * statement.shared_accesses * Bytes{l1_line} /
                      (gpu_.sm.shared_bytes_per_cycle.value() * gpu_.sm_cycles()),
                  gpu_.sm.shared_bytes_per_cycle);
      for (const Access& access : statement.accesses) charge_access(statement, access);
      charge_latency(statement);
    }
    demand_.add(Resource::memory_latency,
                mapping_.launches * (std::ceil(mapping_.waves(gpu_)) - 1) * block_turnover_cycles /
                    gpu_.clock.value(),
                gpu_.clock);
    return gpu_time(demand_, spread(), flops_of(nest_), moved_);
  }

 private:
  [[nodiscard]] bool is_stream() const {
    return nest_.statements.size() == 1 && nest_.statements[0].loops.size() == 1 &&
           mapping_.axes.size() == 1 &&
           std::ranges::all_of(nest_.statements[0].accesses, [](const Access& a) {
             return a.pattern == Pattern::affine && a.mode != AccessMode::atomic &&
                    a.strides[0] == a.element.si();
           });
  }

  [[nodiscard]] double spread() const {
    if (!is_stream()) {
      // A nest that only memory limits is as predictable as many streams.
      ResourceTimes others = demand_.busy();
      const Seconds memory = std::exchange(others[Resource::memory], Seconds{});
      return std::lerp(many_streams_spread, nest_spread,
                       std::min(1.0, std::pow(std::ranges::max(others.values) / memory, 2)));
    }
    return nest_.statements[0].accesses.size() > 5 ? many_streams_spread : stream_spread;
  }

  /// Whole warps run, whether or not each of their threads has work.
  [[nodiscard]] double warp_executions(const Statement& statement) const {
    const double lanes =
        std::ceil(mapping_.block_threads / gpu_.sm.warp) * gpu_.sm.warp / mapping_.block_threads;
    return executions(nest_, statement) * mapping_.padding() * lanes * idle_ / gpu_.sm.warp;
  }

  [[nodiscard]] bool is_axis(std::size_t loop) const {
    return std::ranges::contains(mapping_.axes, loop);
  }

  /// Trips of the innermost loop, if each thread runs that by itself; otherwise 1.
  [[nodiscard]] double serial_trips(const Statement& statement) const {
    return statement.loops.size() > mapping_.outer_depth && !is_axis(statement.loops.back())
               ? std::max(1.0, nest_.loops[statement.loops.back()].trips)
               : 1;
  }

  void charge_pipes(const Statement& statement) {
    Cost total{0, 0, 0};
    for (const Operation operation : all<Operation>()) {
      const Cost cost = cost_of(operation, nest_.precision);
      total = {total.fmas + statement.operations[operation] * cost.fmas,
               total.special + statement.operations[operation] * cost.special,
               total.others + statement.operations[operation] * cost.others};
    }
    const double lanes = warp_executions(statement) * gpu_.sm.warp;
    const Parameter<FlopRate>& peak = gpu_.vector_peak(nest_.precision);
    const double share =
        std::min(1.0, gpu_.sm.efficiency.value()) * sustained_share(gpu_, nest_.precision, false);
    // Every instruction takes an issue slot, or two in f64, and an SM issues at most four warps a
    // cycle.
    const double instructions = total.fmas * (nest_.precision == Precision::f64 ? 2 : 1) +
                                total.special + total.others + statement.shared_accesses +
                                barrier_slots * statement.barriers +
                                static_cast<double>(statement.accesses.size());
    const Hertz issue =
        std::max(128 * gpu_.sm_cycles(), gpu_.peak[Precision::f32].value() / Flops{2});
    demand_.add(
        Resource::compute,
        std::max(Flops{2 * lanes * total.fmas} / peak.value(), lanes * instructions / issue) /
            share,
        gpu_.sm.efficiency);
    demand_.add(Resource::sfu,
                lanes * total.special / (gpu_.sm.sfu_per_cycle.value() * gpu_.sm_cycles()),
                gpu_.sm.sfu_per_cycle);
  }

  /// The lines, and the bytes in whole sectors, that one warp's access touches.
  [[nodiscard]] std::pair<double, double> warp_footprint(const Statement& statement,
                                                         const Access& access) const {
    const double sector = geometry_.line.si();
    double span = access.element.si();
    double pieces = 1;
    double left = gpu_.sm.warp;
    for (std::size_t i = 0; i < mapping_.axes.size() && left > 1; ++i) {
      const std::size_t depth = statement.depth_of(mapping_.axes[i]);
      const double stride = depth < statement.loops.size() ? std::abs(access.strides[depth]) : 0;
      const double threads = std::min(left, mapping_.block_extents[i]);
      left /= threads;
      if (stride < std::max(span, l1_line) && access.pattern == Pattern::affine) {
        span += (threads - 1) * stride;
      } else {
        pieces *= threads;
      }
    }
    if (access.pattern != Pattern::affine)
      pieces = std::min(pieces, std::ceil(access.window.si() / l1_line));
    // A piece that starts anywhere in a line may spill into one more.
    const auto on_line = [&](double bytes) {
      return std::fmod(bytes, l1_line) == 0 || std::abs(bytes) == access.element.si();
    };
    const bool aligned = std::fmod(access.offset, l1_line) == 0 &&
                         std::ranges::all_of(access.strides, on_line) &&
                         std::ranges::count(access.strides, access.element.si()) <= 1;
    return {
        pieces * (aligned ? std::ceil(span / l1_line) : 1 + (span - access.element.si()) / l1_line),
        pieces * std::min(std::ceil(span / sector), 1.0 * gpu_.sm.warp) * sector};
  }

  /// The share of a cycle that each line of an access takes: all of it, if the threads of a warp
  /// meet in one of L1's 32 banks.
  [[nodiscard]] double line_share(const Statement& statement, const Access& access) const {
    const std::size_t x =
        mapping_.axes.empty() ? statement.loops.size() : statement.depth_of(mapping_.axes[0]);
    if (x == statement.loops.size() || access.pattern != Pattern::affine) return 1;
    const double stride = std::abs(access.strides[x]);
    if (stride <= l1_line) return 1;
    return std::max(least_line_share,
                    std::gcd(static_cast<int>(std::fmod(stride, l1_line)), 128) / l1_line);
  }

  void charge_access(const Statement& statement, const Access& access) {
    const bool in_register = access.pattern == Pattern::affine &&
                             access.mode != AccessMode::atomic && !access.strides.empty() &&
                             access.strides.back() == 0;
    const double warps = warp_executions(statement) / (in_register ? serial_trips(statement) : 1);
    const auto [lines, bytes] = warp_footprint(statement, access);
    const double delivered =
        gpu_.sm.warp * std::min(access.element.si(),
                                bytes > access.element.si() + geometry_.line.si() ? INFINITY : 4.0);
    demand_.add(Resource::l1,
                warps *
                    std::max(lines * line_share(statement, access) * gpu_.sm.line_cycles.value(),
                             delivered / gpu_.l1.bytes_per_cycle.si) /
                    gpu_.sm_cycles(),
                gpu_.l1.bytes_per_cycle);
    const double count = executions(nest_, statement);
    if (access.mode == AccessMode::write && access.pattern == Pattern::affine) {
      // L1 does not merge the stores of different warps, so each sends its partial sectors to L2.
      charge_l2(demand_, gpu_,
                partial_store_cost * warps *
                    Bytes{std::max(0.0, bytes - gpu_.sm.warp * access.element.si())});
    }
    if (access.mode == AccessMode::atomic) {
      // The adds to each word queue up, and those to different words do not wait for each other.
      const bool moves =
          std::ranges::any_of(access.strides, [](double stride) { return stride != 0; });
      const double words = moves ? INFINITY : std::max(1.0, access.window / access.element);
      const bool contended = words * gpu_.contended_atomics.value() < gpu_.spread_atomics.value();
      const Parameter<double>& rate = contended ? gpu_.contended_atomics : gpu_.spread_atomics;
      demand_.add(Resource::atomics,
                  count / (rate.value() * (contended ? words : 1) * gpu_.clock.value()), rate);
    }
    if (access.pattern == Pattern::affine) return;
    const Bytes gathered =
        count * geometry_.line * std::max(0.0, 1 - gpu_.l1.size.value() / access.window);
    const double past_l2 =
        std::max(0.0, 1 - gpu_.l2.size.value() * gpu_.l2.usable.value() / access.window);
    charge_l2(demand_, gpu_, gathered);
    moved_ += charge_beyond_l2(
        demand_, gpu_,
        {past_l2 * gathered, access.mode == AccessMode::read ? Bytes{} : past_l2 * gathered,
         2 * access.window,
         gpu_.memory.gather_efficiency.value() / gpu_.memory.read_efficiency.value(),
         &gpu_.memory.gather_efficiency});
  }

  /// Little's law: each wave waits for its threads' loads, as many at once as they can issue.
  void charge_latency(const Statement& statement) {
    double steps = 1;
    for (const std::size_t loop : std::span(statement.loops).subspan(mapping_.outer_depth))
      steps *= is_axis(loop) ? 1 : nest_.loops[loop].trips;
    const double waves = mapping_.launches * std::ceil(mapping_.waves(gpu_));
    const double branches =
        statement.operations[Operation::divide] + statement.operations[Operation::sqrt];
    const double together = branches > 0 ? 1 : std::min(unrolled, serial_trips(statement));
    double rounds = 0;
    Seconds latency = typical_latency_;
    for (const Access& access : statement.accesses) {
      if (access.mode != AccessMode::read) continue;
      rounds = std::max(rounds, 1 / together);
      if (access.pattern == Pattern::affine) continue;
      rounds = std::max(rounds, access.pattern == Pattern::chase ? 1 : 2 / together);
      if (access.window > gpu_.l1.size.value())
        latency = std::max(latency, load_latency(gpu_, access.window));
    }
    demand_.add(Resource::memory_latency, waves * steps * rounds * latency,
                gpu_.latency_cycles[GpuUnit::memory]);
    // At a barrier, a block waits for its slowest warp's last access to shared memory.
    demand_.add(Resource::dependency_chain,
                waves * steps * statement.barriers * 2 * gpu_.latency(GpuUnit::shared),
                gpu_.latency_cycles[GpuUnit::shared]);
    double chain = 0;
    for (const Operation operation : all<Operation>())
      chain += statement.chain[operation] * std::max(1.0, cost_of(operation, nest_.precision).fmas);
    const GpuUnit unit = nest_.precision == Precision::f64 ? GpuUnit::f64 : GpuUnit::f32;
    const Seconds branch = cost_of(Operation::divide, nest_.precision).fmas * gpu_.latency(unit) +
                           gpu_.latency(GpuUnit::sfu) + slow_path_cycles / gpu_.clock.value();
    demand_.add(Resource::dependency_chain,
                waves * steps *
                    std::max(chain / statement.accumulators.value_or(1) * gpu_.latency(unit),
                             branches * branch),
                gpu_.latency_cycles[unit]);
  }

  /// What each block fetches through L1. Stores go through to L2.
  Bytes l2_traffic() const {
    const std::vector<Reuse> block =
        reuse_profile(side_by_side(mapping_, mapping_.block_extents, false), geometry_);
    Bytes bytes = block.back().lines.read + block.back().lines.written;
    for (const Reuse& reuse : std::span(block).first(block.size() - 1)) {
      bytes += miss_share(gpu_.l1, reuse.distance.dense * mapping_.resident) *
               (reuse.lines.read + reuse.lines.written);
    }
    return bytes * mapping_.blocks * mapping_.launches / mapping_.padding();
  }

  void charge_memory() {
    // Blocks start in order, so those resident at once cover x first.
    std::vector<double> extents = mapping_.block_extents;
    double resident = mapping_.resident * gpu_.sm.count;
    for (std::size_t i = 0; i < extents.size(); ++i) {
      const double blocks = std::clamp(nest_.loops[mapping_.axes[i]].trips / extents[i], 1.0,
                                       std::max(1.0, resident));
      extents[i] *= blocks;
      resident /= blocks;
    }
    // A stream reuses nothing, so its order does not matter.
    std::vector<Reuse> profile =
        is_stream() ? reuse_profile(nest_, geometry_)
                    : reuse_profile(side_by_side(mapping_, extents, true), geometry_);
    profile.back().distance.dense += between_calls_;
    const double strided =
        gpu_.memory.strided_efficiency.value() / gpu_.memory.read_efficiency.value();
    for (const Reuse& reuse : profile) {
      const Lines& lines = reuse.lines;
      if (lines.touched > Bytes{})
        moved_ +=
            charge_beyond_l2(demand_, gpu_,
                             {lines.read, lines.written, reuse.distance.dense,
                              1 / std::lerp(1.0, 1 / strided, lines.strided / lines.touched)});
    }
    const Bytes footprint = profile.back().lines.read + profile.back().lines.written;
    const Bytes through_l2 = is_stream() ? footprint : l2_traffic();
    charge_l2(demand_, gpu_, through_l2);

    // A warp waits for the slowest of its loads, so a few misses go a long way.
    Bytes requested;
    for (const Statement& statement : nest_.statements) {
      for (const Access& access : statement.accesses)
        requested = std::max(requested, executions(nest_, statement) / gpu_.sm.warp *
                                            Bytes{warp_footprint(statement, access).second});
    }
    const auto chance = [&](Bytes missed) {
      return requested > Bytes{} ? std::min(1.0, missed / requested) : 0.0;
    };
    typical_latency_ =
        gpu_.latency(GpuUnit::l1) +
        chance(through_l2) * (gpu_.latency(GpuUnit::l2) - gpu_.latency(GpuUnit::l1)) +
        chance(moved_) * (gpu_.latency(GpuUnit::memory) - gpu_.latency(GpuUnit::l2));
  }

  const Mapping& mapping_;
  const LoopKernel& nest_;
  const Gpu& gpu_;
  Bytes between_calls_;
  MemoryGeometry geometry_;
  double idle_;
  Demand demand_;
  Bytes moved_;
  Seconds typical_latency_;
};

std::string describe(const Mapping& mapping, const Gpu& gpu) {
  if (mapping.axes.empty()) return "no loop is parallel, so one thread does it all";
  return fmt::format("{} of {:.0f} threads: occupancy {:.0f}%{}, {:.3g} waves",
                     counted(mapping.blocks, "block"), mapping.block_threads,
                     100 * mapping.occupancy(gpu),
                     mapping.occupancy(gpu) < 1 && mapping.waves(gpu) >= 1
                         ? fmt::format(" (limited by {})", mapping.limiter)
                         : "",
                     mapping.waves(gpu));
}

}  // namespace

Estimate on_gpu(const LoopKernel& kernel, const GpuContext& context) {
  const std::vector<Mapping> mappings = map_to_gpu(kernel, context.gpu);
  const auto footprint = [](const LoopKernel& nest) {
    return reuse_profile(nest, {Bytes{32}, kibibyte}).back().lines.touched;
  };
  const Bytes whole = mappings.size() > 1 ? footprint(kernel) : Bytes{};
  Estimate total;
  for (const Mapping& mapping : mappings) {
    const Bytes others =
        mappings.size() > 1 ? std::max(Bytes{}, whole - footprint(mapping.nest)) : Bytes{};
    const Estimate nest = NestLaw(mapping, context, others).estimate();
    total += nest;
    if (context.notes == nullptr) continue;
    context.notes->push_back(describe(mapping, context.gpu));
    if (const std::optional<Mapping> better = with_coalesced_layout(mapping)) {
      const double gain = nest.time / NestLaw(*better, context, others).estimate().time;
      context.notes->push_back(gain < 1.05
                                   ? "some accesses do not coalesce, at little cost"
                                   : fmt::format("some accesses do not coalesce; a layout in which "
                                                 "they did would be {:.1f}x as fast",
                                                 gain));
    }
  }
  return total;
}

Estimate on_gpu(const Counts& counts, const GpuContext& context) {
  Estimate estimate = on_gpu(as_loops(counts), context);
  estimate.deviation = std::max(estimate.deviation, nest_spread * estimate.time);
  return estimate;
}

}  // namespace hetcast
