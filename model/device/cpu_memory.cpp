#include "model/device/cpu_memory.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/device/reuse.hpp"

namespace hetcast {
namespace {

constexpr std::array cache_resources{Resource::l1, Resource::l2, Resource::l3};

struct MeasuredMix {
  Mix mix;
  double written_share;
  double streams;
};
constexpr std::array<MeasuredMix, 4> measured_mixes{
    {{Mix::load, 0, 1}, {Mix::triad, 1.0 / 3, 3}, {Mix::copy, 0.5, 2}, {Mix::store, 1, 1}}};

/// Interpolates `figure` between the two measured mixes whose written shares enclose that of
/// `lines`.
template <class Figure>
auto between_mixes(const Lines& lines, const Figure& figure) {
  const double share = lines.written / lines.touched;
  std::size_t above = 1;
  while (above + 1 < measured_mixes.size() && measured_mixes[above].written_share < share) ++above;
  const MeasuredMix& low = measured_mixes[above - 1];
  const MeasuredMix& high = measured_mixes[above];
  const double weight = (share - low.written_share) / (high.written_share - low.written_share);
  return figure(low) * (1 - weight) + figure(high) * weight;
}

/// One thread's time for `lines` from a level that `threads` threads use at once.
Seconds stream_time(const Lines& lines, const Bandwidths& bandwidth, int threads) {
  const auto time = [&](Bytes bytes, Mix mix) {
    return bytes * threads / bandwidth[mix].at(threads);
  };
  const Seconds mixed = between_mixes(
      lines, [&](const MeasuredMix& measured) { return time(lines.touched, measured.mix); });
  // An update moves the same lines as a store, but names each byte twice.
  const Bytes updated = std::max(Bytes{}, lines.read + lines.written - lines.touched);
  return std::max(mixed + time(2 * updated, Mix::update) - time(updated, Mix::store), 0.5 * mixed);
}

/// More streams than the measured loop had can help or hurt one core, but not a saturated memory.
double stream_count_factor(const Reuse& reuse, const BusyCore& core) {
  const CpuMemory& memory = core.cpu.memory;
  const ThreadCurve<ByteRate>& load = memory.bandwidth[Mix::load];
  const double measured = between_mixes(
      reuse.lines, [&](const MeasuredMix& mix) { return memory.streams.at(mix.streams); });
  const double gain = memory.streams.at(reuse.streams) / measured;
  const double unsaturated =
      std::min(1.0, load.at(core.node_threads) / (load.at(1) * core.node_threads));
  return 1 / std::lerp(1.0, gain, unsaturated);
}

/// The data that passes through one instance of `cache` between two uses of a line, over its size.
double fullness(const Cache& cache, const Occupancy& distance, const BusyCore& core) {
  const double threads = cache.sharers(core.kind.cores, core.class_threads);
  const double of_one_team = std::min<double>(threads, core.team);
  return distance.among(of_one_team) * (threads / of_one_team) / cache.size.value();
}

/// What a measured curve holds, at `working_set`, beyond the probe's own work, which its first
/// point shows and which partly overlaps the misses.
Seconds beyond_l1(const Curve<Bytes, Seconds>& curve, Bytes working_set) {
  const double own_work = 1.05 * curve.points.front().y;
  return Seconds{
      std::sqrt(std::max(0.0, std::pow(curve.at(working_set).si(), 2) - own_work * own_work))};
}

void charge_irregular(Demand& demand, const LoopKernel& kernel, const BusyCore& core,
                      MemoryCost& cost) {
  const Cpu& cpu = core.cpu;
  for (const Statement& statement : kernel.statements) {
    for (const Access& access : statement.accesses) {
      if (access.pattern == Pattern::affine) continue;
      const double count = executions(kernel, statement);
      const bool chase = access.pattern == Pattern::chase;
      const Curve<Bytes, Seconds>& curve = chase ? cpu.access.latency : cpu.access.gather;
      const Seconds waiting =
          count * (chase ? curve.at(access.window) : beyond_l1(curve, access.window));
      // Each miss of the last cache also moves a line, and many cores can saturate memory that way.
      const double misses =
          std::max(0.0, 1 - core.kind.caches.back().effective_size() / access.window);
      const Bytes moved =
          count * misses * cpu.memory.line.value() * (access.mode == AccessMode::read ? 1 : 2);
      const Seconds moving =
          moved * core.node_threads / cpu.memory.bandwidth[Mix::load].at(core.node_threads);
      demand.add(Resource::memory_latency, std::max(waiting, moving), curve);
      cost.traffic += moved;
    }
  }
}

/// Returns the streaming time of one class of reuse, shared out among the levels that serve it.
Seconds charge_reuse(Demand& demand, const Reuse& reuse, const BusyCore& core, MemoryCost& cost) {
  const std::vector<Cache>& caches = core.kind.caches;
  const double past_l1 = caches[0].misses.at(fullness(caches[0], reuse.distance, core));
  if (past_l1 <= 0 || reuse.lines.touched <= Bytes{}) return {};
  cost.included_core_time +=
      past_l1 * stream_time(reuse.lines, caches[0].bandwidth, core.class_threads);

  Seconds total;
  const auto charge = [&](Resource resource, Seconds time, const Bandwidths& bandwidth) {
    demand.add(resource, time, bandwidth[reuse.lines.written > Bytes{} ? Mix::copy : Mix::load]);
    total += time;
  };
  double reaching = past_l1;
  for (std::size_t level = 1; level < caches.size(); ++level) {
    const Cache& cache = caches[level];
    const double full = fullness(cache, reuse.distance, core);
    const double passing = std::min(reaching, cache.misses.at(full));
    const Seconds all_hit =
        stream_time(reuse.lines, cache.bandwidth, core.class_threads) / cache.speed.at(full);
    charge(cache_resources.at(level), (reaching - passing) * all_hit, cache.bandwidth);
    reaching = passing;
  }
  const Bandwidths& memory = core.cpu.memory.bandwidth;
  charge(Resource::memory,
         reaching * stream_time(reuse.lines, memory, core.node_threads) *
             stream_count_factor(reuse, core),
         memory);
  cost.traffic += reaching * reuse.lines.moved();

  const Curve<Bytes, Seconds>& strided = core.cpu.access.strided;
  const Seconds waiting = past_l1 * (reuse.lines.strided / core.cpu.memory.line.value()) *
                          strided.at(reuse.distance.total);
  demand.add(Resource::memory_latency,
             waiting - total * (reuse.lines.strided / reuse.lines.touched), strided);
  return total;
}

}  // namespace

double overlap_exponent(double overlap) {
  return 1 / std::log2(2 - std::clamp(overlap, 0.0, 0.95));
}

MemoryCost charge_memory(Demand& demand, const LoopKernel& kernel, const BusyCore& core,
                         Bytes between_calls) {
  std::vector<Reuse> profile =
      reuse_profile(kernel, {core.cpu.memory.line.value(), core.cpu.memory.page.value()});
  MemoryCost cost{.footprint = profile.back().lines.touched};
  profile.back().distance.total += between_calls / core.team;

  // Streams from one level queue behind each other; those from different levels overlap in part.
  EnumArray<Resource, Seconds> by_slowest_level;
  for (const Reuse& reuse : profile) {
    const ResourceTimes before = demand.busy();
    const Seconds time = charge_reuse(demand, reuse, core, cost);
    const auto added = [&](Resource level) { return demand.busy()[level] - before[level]; };
    by_slowest_level[std::ranges::max({Resource::l2, Resource::l3, Resource::memory}, {}, added)] +=
        time;
  }
  const double exponent = overlap_exponent(core.cpu.cache_overlap.value());
  const Seconds longest = std::ranges::max(by_slowest_level.values);
  double sum = 0;
  for (const Seconds time : by_slowest_level.values)
    sum += time > Seconds{} ? std::pow(time / longest, exponent) : 0;
  cost.streaming = longest * std::pow(sum, 1 / exponent);
  charge_irregular(demand, kernel, core, cost);
  return cost;
}

}  // namespace hetcast
