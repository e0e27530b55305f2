#include "model/device/reuse.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>

namespace hetcast {
namespace {

/// One direction in which an access moves.
struct Axis {
  double stride;
  double trips;
  /// How many steps along this axis other accesses of the same region lie behind and ahead.
  double behind = 0;
  double ahead = 0;
};

/// Loops nest at most 12 deep, and a GPU's grid may split each in two. A fixed size keeps the inner
/// loop of a large sweep free of allocations.
using Axes = boost::container::static_vector<Axis, 24>;

/// The addresses that one or more overlapping accesses cover while some loops run.
struct Region {
  const Access* first;
  /// Descending in stride.
  Axes axes;
  double low = 0;
  double high = 0;
  double touches = 0;
  bool read = false;
  bool written = false;
  bool common = false;
  /// The stride of the innermost loop that moves the access.
  double step = 0;
};

struct Footprint {
  Lines lines;
  Occupancy occupancy;
  double streams = 0;
};

void accumulate(Lines& sum, const Lines& part, double weight) {
  sum.touched += part.touched * weight;
  sum.read += part.read * weight;
  sum.written += part.written * weight;
  sum.strided += part.strided * weight;
}

double extent_of(const Access& access) { return std::max(access.element, access.window).si(); }

/// Widens `region` to hold `other` if that is the same shape, a few steps away.
bool absorb(Region& region, const Region& other, double line) {
  const auto same_axis = [](const Axis& a, const Axis& b) {
    return a.stride == b.stride && a.trips == b.trips;
  };
  if (region.first->array != other.first->array ||
      !std::ranges::equal(region.axes, other.axes, same_axis))
    return false;
  Axes axes = region.axes;
  double rest = other.first->offset - region.first->offset;
  for (Axis& axis : axes) {
    const double steps = std::round(rest / axis.stride);
    if (std::abs(steps) >= axis.trips) continue;
    axis.behind = std::max(axis.behind, -steps);
    axis.ahead = std::max(axis.ahead, steps);
    rest -= steps * axis.stride;
  }
  if (rest >= region.high + line || rest + other.high <= region.low - line) return false;
  region.axes = std::move(axes);
  region.low = std::min(region.low, rest);
  region.high = std::max(region.high, rest + other.high);
  region.touches += other.touches;
  region.read |= other.read;
  region.written |= other.written;
  return true;
}

class Profiler {
 public:
  Profiler(const LoopKernel& kernel, const MemoryGeometry& geometry)
      : kernel_(kernel), line_(geometry.line.si()), page_(geometry.page.si()) {}

  std::vector<Reuse> run() {
    std::vector<const Statement*> live;
    for (const Statement& statement : kernel_.statements) {
      if (executions(kernel_, statement) > 0) live.push_back(&statement);
    }
    const Footprint whole = footprint(live, 0);
    visit(live, 0, 1, 1, whole, whole);
    profile_.push_back({whole.lines, whole.occupancy, std::max(1.0, whole.streams)});
    return std::move(profile_);
  }

 private:
  using Statements = std::span<const Statement* const>;

  [[nodiscard]] Region region_of(const Statement& statement, const Access& access,
                                 std::size_t depth) const {
    Region region{.first = &access,
                  .high = extent_of(access),
                  .touches = 1,
                  .read = access.mode != AccessMode::write,
                  .written = access.mode != AccessMode::read};
    bool parallel_seen = false;
    for (std::size_t i = 0; i < statement.loops.size(); ++i) {
      const Loop& loop = kernel_.loops[statement.loops[i]];
      const double stride = std::abs(access.strides[i]);
      if (loop.parallel && !parallel_seen) region.common = stride == 0;
      parallel_seen |= loop.parallel;
      if (stride > 0 && loop.trips > 1) region.step = stride;
      if (i < depth) continue;
      region.touches *= loop.trips;
      if (stride > 0 && loop.trips > 1) region.axes.push_back({stride, loop.trips});
    }
    std::ranges::sort(region.axes, std::greater{}, &Axis::stride);
    return region;
  }

  void add_region(Footprint& sum, const Region& region, double& room) const {
    double run = region.high - region.low;
    double runs = 1;
    double spacing = 0;
    for (std::size_t i = region.axes.size(); i-- > 0;) {
      const Axis& axis = region.axes[i];
      const double trips = axis.trips + axis.behind + axis.ahead;
      if (runs == 1 && axis.stride < run + line_) {
        run += (trips - 1) * axis.stride;
      } else {
        if (runs == 1) spacing = axis.stride;
        runs *= trips;
      }
    }
    // A run that starts anywhere in a line spills into one more, on average by this much.
    const double element = std::min(region.first->element.si(), line_);
    const bool aligned = spacing == 0 || std::fmod(spacing, line_) == 0;
    run = aligned ? std::ceil(run / line_) * line_ : run + line_ - element;
    const double bytes = std::min({runs * run, region.touches * std::max(line_, element), room});
    room -= bytes;

    const double long_stride =
        region.first->pattern == Pattern::affine && region.step > line_
            ? std::min(1.0, std::log(region.step / line_) / std::log(page_ / line_))
            : 0;
    accumulate(sum.lines,
               {Bytes{1}, Bytes{region.read ? 1.0 : 0}, Bytes{region.written ? 1.0 : 0},
                Bytes{long_stride}},
               bytes);
    // Runs a power of two apart compete for the same few cache sets.
    const double period =
        spacing > 0
            ? static_cast<double>(std::gcd(static_cast<std::int64_t>(std::fmod(spacing, page_)),
                                           static_cast<std::int64_t>(page_)))
            : 0;
    const Bytes space{bytes * std::max(1.0, period / run)};
    sum.occupancy.total += space;
    sum.occupancy.dense += Bytes{bytes};
    if (region.common) sum.occupancy.common += space;
    if (region.step > 0) sum.streams += 1;
  }

  /// What `statements` touch while their loops from `depth` inwards run once.
  [[nodiscard]] Footprint footprint(Statements statements, std::size_t depth) const {
    boost::container::small_vector<Region, 8> regions;
    for (const Statement* statement : statements) {
      for (const Access& access : statement->accesses) {
        Region next = region_of(*statement, access, depth);
        if (std::ranges::none_of(regions,
                                 [&](Region& region) { return absorb(region, next, line_); }))
          regions.push_back(std::move(next));
      }
    }
    boost::container::small_vector<double, 16> room;
    for (const Bytes size : kernel_.array_sizes)
      room.push_back(std::ceil(size.si() / line_) * line_);
    Footprint sum;
    // Written regions first, so that an array's size never caps them away.
    for (const bool written : {true, false}) {
      for (const Region& region : regions) {
        if (region.written == written) add_region(sum, region, room[region.first->array]);
      }
    }
    return sum;
  }

  /// Records the reuse that one loop carries: what its iterations touch, less what it touches in
  /// all. `statements` are those inside it, `depth` loops deep.
  void visit(Statements statements, std::size_t depth, double runs, double trips,
             const Footprint& whole, const Footprint& iteration) {
    Lines parts;
    boost::container::small_vector<const Statement*, 8> rest(statements.begin(), statements.end());
    while (!rest.empty()) {
      const auto loop_of = [&](const Statement* s) {
        return s->loops.size() > depth ? s->loops[depth] : SIZE_MAX;
      };
      const std::size_t loop = loop_of(rest.back());
      const auto tail =
          std::ranges::partition(rest, [&](const Statement* s) { return loop_of(s) != loop; });
      const Statements inside(&*tail.begin(), tail.size());
      const Footprint part =
          inside.size() == statements.size() ? iteration : footprint(inside, depth);
      accumulate(parts, part.lines, 1);
      if (loop != SIZE_MAX) {
        visit(inside, depth + 1, runs * trips, kernel_.loops[loop].trips, part,
              footprint(inside, depth + 1));
      }
      rest.resize(rest.size() - inside.size());
    }
    Lines again;
    accumulate(again, parts, runs * trips);
    accumulate(again, whole.lines, -runs);
    if (again.touched > Bytes{}) {
      for (Bytes* part : {&again.read, &again.written, &again.strided})
        *part = std::clamp(*part, Bytes{}, again.touched);
      profile_.push_back({again, iteration.occupancy, std::max(1.0, iteration.streams)});
    }
  }

  const LoopKernel& kernel_;
  double line_;
  double page_;
  std::vector<Reuse> profile_;
};

}  // namespace

std::vector<Reuse> reuse_profile(const LoopKernel& kernel, const MemoryGeometry& geometry) {
  return Profiler(kernel, geometry).run();
}

}  // namespace hetcast
