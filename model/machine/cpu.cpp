#include "model/machine/cpu.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {

Bytes Cache::effective_size() const {
  const auto past = std::ranges::find_if(misses.points, [](Point p) { return p.y >= 0.5; });
  if (past == misses.points.end()) return size.value();
  if (past == misses.points.begin()) return size.value() * past->x;
  const Point& before = *(past - 1);
  return size.value() * before.x *
         std::pow(past->x / before.x, (0.5 - before.y) / (past->y - before.y));
}

double Cache::sharers(int cores, int threads) const {
  const int instances = std::max(1, cores / shared_by);
  return std::ceil(1.0 * threads / instances);
}

const VectorUnit& CoreClass::unit(int bits) const {
  const auto wider = std::ranges::upper_bound(units, bits, {}, &VectorUnit::bits);
  return wider == units.begin() ? units.front() : *(wider - 1);
}

int Cpu::cores() const {
  int total = 0;
  for (const CoreClass& kind : classes) total += kind.cores;
  return total;
}

int Cpu::hardware_threads() const {
  int total = 0;
  for (const CoreClass& kind : classes) total += kind.cores * kind.threads_per_core;
  return total;
}

std::vector<int> Cpu::threads_by_class(int threads) const {
  expects(threads <= hardware_threads(), "more threads than the CPU has");
  std::vector<int> counts(classes.size());
  for (int sibling = 0; threads > 0; ++sibling) {
    for (std::size_t i = 0; i < classes.size(); ++i) {
      const int taken =
          sibling < classes[i].threads_per_core ? std::min(threads, classes[i].cores) : 0;
      counts[i] += taken;
      threads -= taken;
    }
  }
  return counts;
}

FlopRate Cpu::peak(Precision precision, int threads) const {
  const std::vector<int> counts = threads_by_class(threads);
  FlopRate total;
  for (std::size_t i = 0; i < classes.size() && counts[i] > 0; ++i) {
    FlopRate best;
    for (const VectorUnit& unit : classes[i].units) {
      const Hertz rate = unit.costs(precision)[Operation::fma].throughput.value();
      best = std::max(best, Flops{2 * unit.lanes(precision)} * rate * unit.scaling.at(counts[i]));
    }
    total += best;
  }
  return total;
}

ByteRate Cpu::cache_bandwidth(std::size_t level, int threads) const {
  const std::vector<int> counts = threads_by_class(threads);
  ByteRate total;
  for (std::size_t i = 0; i < classes.size() && counts[i] > 0; ++i) {
    if (level >= classes[i].caches.size()) continue;
    const Cache& cache = classes[i].caches[level];
    total += cache.bandwidth[Mix::load].at(counts[i]) *
             std::ranges::max(cache.speed.points, {}, &Point::y).y;
  }
  return total;
}

}  // namespace hetcast
