#include "model/machine/cpu_assumptions.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace hetcast {
namespace {

// The figures here are round values for server cores since 2017. docs/model.md lists them.

template <class Q>
void assume(Parameter<Q>& parameter, Q value) {
  if (!parameter.known()) parameter = {value, from(Origin::assumed)};
}

void assume(Series& curve, std::vector<Point> points) {
  if (curve.known()) return;
  const auto repeats = std::ranges::unique(points, [](Point a, Point b) { return b.x <= a.x; });
  points.erase(repeats.begin(), repeats.end());
  curve = {from(Origin::assumed), std::move(points)};
}

std::vector<Point> scaled(std::vector<Point> points, double factor) {
  for (Point& point : points) point.y *= factor;
  return points;
}

struct Cycles {
  double between_issues;
  double latency;
};

Cycles typical_cycles(Operation operation, double lanes) {
  switch (operation) {
    case Operation::divide:
      return {std::max(4.0, 1.5 * lanes), 14};
    case Operation::sqrt:
      return {std::max(6.0, 2.5 * lanes), 19};
    case Operation::exp:
    case Operation::log:
    case Operation::sin:
      return {20, 60};
    case Operation::integer:
      return {lanes == 1 ? 0.25 : 0.5, 1};
    default:
      return {0.5, 4};
  }
}

void assume_unit(VectorUnit& unit, const CoreClass& kind) {
  const Hertz clock = kind.clock.value();
  for (const Operation operation : all<Operation>()) {
    const Cycles cycles = typical_cycles(operation, unit.lanes(Precision::f64));
    for (OperationCosts* costs : {&unit.f64, &unit.f32}) {
      assume((*costs)[operation].throughput, clock / cycles.between_issues);
      assume((*costs)[operation].latency, cycles.latency / clock);
    }
  }
  assume(unit.loads, 2 * clock);
  assume(unit.stores, clock);
  // A vector of `bits` straddles a line in bits / 512 of its accesses, which then count twice.
  assume(unit.unaligned_loads, unit.loads.value() / (1 + unit.bits / 512.0));
  assume(unit.unaligned_stores, unit.stores.value() / (1 + unit.bits / 512.0));
  assume(unit.scaling, {{1, 1}, {1.0 * kind.cores, 1.0 * kind.cores}});
}

/// A written line is read first, so it crosses twice.
void assume_mixes(Bandwidths& bandwidth) {
  constexpr std::array<std::pair<Mix, double>, 5> useful_share{{{Mix::triad, 24.0 / 32},
                                                                {Mix::copy, 16.0 / 24},
                                                                {Mix::store, 8.0 / 16},
                                                                {Mix::update, 1},
                                                                {Mix::nontemporal, 1}}};
  for (const auto& [mix, share] : useful_share)
    assume(bandwidth[mix], scaled(bandwidth[Mix::load].points, share));
}

/// A lone figure for several cores is their total: one core gets `one_core` and they saturate.
void assume_saturation(Series& curve, int cores, ByteRate one_core) {
  if (curve.points.size() != 1 || cores == 1) return;
  const double total = curve.points[0].y;
  const double first = std::max(std::min(one_core.si(), total), total / cores);
  curve.points = {{1, first}};
  if (const double knee = total / first; knee > 1 && knee < cores)
    curve.points.push_back({knee, total});
  curve.points.push_back({1.0 * cores, total});
}

void assume_caches(CoreClass& kind, int sockets) {
  const std::array<Bytes, 3> sizes{32 * kibibyte, mebibyte, 32 * mebibyte};
  const std::array<Bytes, 3> per_cycle{Bytes{kind.units.back().bits / 4.0}, Bytes{32}, Bytes{10}};
  if (kind.caches.empty()) {
    kind.caches.resize(sizes.size());
    kind.caches.back().shared_by = std::max(1, kind.cores / sockets);
  }
  for (std::size_t level = 0; level < kind.caches.size(); ++level) {
    Cache& cache = kind.caches[level];
    const ByteRate one_core = per_cycle.at(level) * kind.clock.value();
    assume(cache.size, sizes.at(level));
    assume(cache.speed, {{1, 1}});
    assume(cache.misses, {{0.7, 0}, {1.5, 1}});
    assume(cache.bandwidth[Mix::load], {{1, one_core.si() * kind.cores}});
    for (auto& curve : cache.bandwidth.values) assume_saturation(curve, kind.cores, ByteRate{});
    assume_mixes(cache.bandwidth);
  }
}

void assume_class(CoreClass& kind, int sockets) {
  if (!kind.clock.known()) refuse("a core class has no clock; add one, such as \"clock: 2.4 GHz\"");
  std::ranges::sort(kind.units, {}, &VectorUnit::bits);
  if (kind.units.empty()) kind.units.emplace_back().bits = 256;
  if (kind.units.front().bits != 64) kind.units.emplace(kind.units.begin());
  for (VectorUnit& unit : kind.units) assume_unit(unit, kind);
  assume(kind.add_overlap, 0.0);
  assume(kind.integer_loads, kind.units.front().loads.value());
  assume(kind.branch_miss, 17 / kind.clock.value());
  assume_caches(kind, sockets);
}

void assume_access(AccessCosts& access, const CoreClass& kind) {
  const std::array<double, 3> latency_cycles{5, 14, 60};
  constexpr double misses_in_flight = 10;
  const double cycle = (1 / kind.clock.value()).si();
  std::vector<Point> latency;
  for (std::size_t level = 0; level < kind.caches.size(); ++level) {
    latency.push_back({kind.caches[level].size.si * 0.7, latency_cycles.at(level) * cycle});
  }
  latency.push_back({latency.back().x * 8, (110 * nanosecond).si()});
  assume(access.latency, latency);
  assume(access.gather, scaled(access.latency.points, 1 / misses_in_flight));
  assume(access.strided, access.gather.points);
  assume(access.atomic, 20 / kind.clock.value());
  assume(access.contended_atomic, {{1, access.atomic.si}, {2, (50 * nanosecond).si()}});
}

void assume_blas(BlasCosts& blas, const Cpu& cpu, Precision precision) {
  constexpr double share_of_peak = 0.85;
  const double cores = cpu.cores();
  const double packing = (Bytes{4} * cpu.classes[0].clock.value()).si();
  assume(blas.call, cpu.fork.points);
  assume(blas.rate, {{1, share_of_peak * cpu.peak(precision, 1).si()},
                     {cores, share_of_peak * cpu.peak(precision, cpu.cores()).si()}});
  assume(blas.packing, {{1, packing}, {cores, packing * cores}});
  assume(blas.output, blas.packing.points);
}

}  // namespace

void assume_missing(Cpu& cpu) {
  if (cpu.classes.empty())
    refuse("the CPU has no cores; add \"core_classes: [{{cores: 32, clock: 2.4 GHz}}]\"");
  if (!cpu.memory.size.known() || !cpu.memory.bandwidth[Mix::load].known()) {
    refuse(
        "the CPU's memory is not described; add \"memory: {{size: 256 GiB, bandwidth: {{load: 200 "
        "GB/s}}}}\"");
  }
  for (CoreClass& kind : cpu.classes) assume_class(kind, cpu.sockets);
  const double cores = cpu.cores();
  assume(cpu.compiled_vector_bits, 1.0 * cpu.classes[0].units.back().bits);
  assume(cpu.memory.line, Bytes{64});
  assume(cpu.memory.page, 4 * kibibyte);
  for (auto& curve : cpu.memory.bandwidth.values)
    assume_saturation(curve, cpu.cores(), 15 * gigabyte_per_second);
  assume_mixes(cpu.memory.bandwidth);
  assume(cpu.memory.streams, {{1, 1}});
  assume_access(cpu.access, cpu.classes[0]);
  assume(cpu.compute_overlap, 0.6);
  assume(cpu.load_overlap, 0.3);
  assume(cpu.cache_overlap, 0.3);
  assume(cpu.fork, {{1, 0.3e-6}, {2, 1e-6}, {cores, 1e-6 + 0.05e-6 * cores}});
  assume(cpu.barrier, scaled(cpu.fork.points, 0.5));
  assume(cpu.reduction, scaled(cpu.fork.points, 1.2));
  assume_blas(cpu.blas.f64, cpu, Precision::f64);
  assume_blas(cpu.blas.f32, cpu, Precision::f32);
}

void assume_crowding(Messaging& shared_memory, const Cpu& cpu) {
  if (shared_memory.exchange.empty()) return;
  assume(shared_memory.all_ranks, std::max(2 * shared_memory.exchange.back().bandwidth.value(),
                                           cpu.memory.bandwidth[Mix::copy].at(cpu.cores()) / 2));
}

Messaging assumed_shared_memory(const Cpu& cpu) {
  const Provenance assumed = from(Origin::assumed);
  // A copy names each byte twice.
  const auto& copy = cpu.memory.bandwidth[Mix::copy];
  return {.regimes = {{.from = {Bytes{}, assumed},
                       .latency = {0.2 * microsecond, assumed},
                       .overhead = {0.1 * microsecond, assumed},
                       .gap = {0.1 * microsecond, assumed},
                       .bandwidth = {copy.at(1) / 2, assumed}}},
          .all_ranks = {copy.at(cpu.cores()) / 2, assumed}};
}

}  // namespace hetcast
