#include "calibrate/cpu/curve_analysis.hpp"

#include <algorithm>
#include <cmath>

#include "model/device/cpu_memory.hpp"
#include "model/statistics.hpp"

namespace hetcast {

Series miss_curve(const Curve<Bytes, ByteRate>& sweep, Bytes size, Plateau inside, Plateau beyond) {
  // Levels of nearly equal bandwidth hide the edge between them, which then matters little.
  if (beyond.bandwidth > 0.9 * inside.bandwidth)
    return {from(Origin::assumed), {{0.7, 0}, {1.5, 1}}};
  Series misses{static_cast<const Provenance&>(sweep), {{inside.working_set / size, 0}}};
  for (const Point& point : sweep.points) {
    if (Bytes{point.x} < 1.01 * inside.working_set || Bytes{point.x} > 0.99 * beyond.working_set)
      continue;
    const double share = (1 / ByteRate{point.y} - 1 / inside.bandwidth) /
                         (1 / beyond.bandwidth - 1 / inside.bandwidth);
    misses.points.push_back({Bytes{point.x} / size, std::clamp(share, 0.0, 1.0)});
  }
  misses.points.push_back({beyond.working_set / size, 1});
  // A larger set cannot miss less. The mean of the lowest and highest rising curves fits best.
  std::vector<Point> lowest = misses.points;
  for (std::size_t i = lowest.size() - 1; i-- > 0;)
    lowest[i].y = std::min(lowest[i].y, lowest[i + 1].y);
  double highest = 0;
  for (std::size_t i = 0; i < lowest.size(); ++i) {
    highest = std::max(highest, misses.points[i].y);
    misses.points[i].y = std::round(500 * (lowest[i].y + highest)) / 1000;
  }
  return misses;
}

ByteRate smoothed(const Curve<Bytes, ByteRate>& sweep, Bytes working_set) {
  return ByteRate{quantile({sweep.at(working_set / 1.25).si(), sweep.at(working_set).si(),
                            sweep.at(working_set * 1.25).si()},
                           0.5)};
}

Series speed_curve(const Curve<Bytes, ByteRate>& sweep, Bytes size, Bytes first, Plateau plateau) {
  Series speed{static_cast<const Provenance&>(sweep), {}};
  const auto relative = [&](Bytes working_set) {
    return std::round(1000 * (smoothed(sweep, working_set) / plateau.bandwidth)) / 1000;
  };
  for (Bytes set = first; set < plateau.working_set / 1.3; set *= 1.6)
    speed.points.push_back({set / size, relative(set)});
  speed.points.push_back({plateau.working_set / size, 1});
  // Beyond the plateau, a slower sweep is put down to misses.
  if (const Bytes set = 1.3 * plateau.working_set;
      first < plateau.working_set && relative(set) > 1.03) {
    speed.points.insert(speed.points.end(), {{set / size, relative(set)}, {1.3 * set / size, 1}});
  }
  return speed;
}

std::vector<Bytes> find_cache_sizes(const Curve<Bytes, ByteRate>& sweep) {
  constexpr double fall = 0.75;
  std::vector<Bytes> sizes;
  double plateau = 0;
  bool falling = false;
  for (std::size_t i = 0; i < sweep.points.size(); ++i) {
    const auto [working_set, bandwidth] = sweep.points[i];
    if (falling) {
      plateau = bandwidth;
      falling = sweep.at(Bytes{2 * working_set}).si() < 0.9 * bandwidth;
    } else if (bandwidth < fall * plateau) {
      sizes.emplace_back(sweep.points[i - 1].x);
      falling = true;
    } else {
      plateau = std::max(plateau, bandwidth);
    }
  }
  sizes.resize(std::min<std::size_t>(sizes.size(), 3));
  return sizes;
}

double fit_overlap(Seconds a, Seconds b, Seconds both) {
  double low = 0;
  double high = 1;
  for (int step = 0; step < 20; ++step) {
    const double middle = (low + high) / 2;
    const double exponent = overlap_exponent(middle);
    (std::pow(a / both, exponent) + std::pow(b / both, exponent) > 1 ? low : high) = middle;
  }
  return low;
}

std::vector<Bytes> ladder(Bytes first, Bytes last, double per_octave) {
  const int steps =
      std::max(1, static_cast<int>(std::lround(std::log2(last / first) * per_octave)));
  std::vector<Bytes> sizes;
  for (int step = 0; step <= steps; ++step)
    sizes.push_back(first * std::pow(last / first, 1.0 * step / steps));
  return sizes;
}

std::vector<int> thread_counts(int cores, int hardware_threads) {
  std::vector<int> counts;
  for (int count = 1; count < cores; count *= count < 8 ? 2 : 4) counts.push_back(count);
  counts.push_back(cores);
  if (hardware_threads > cores) counts.push_back(hardware_threads);
  return counts;
}

}  // namespace hetcast
