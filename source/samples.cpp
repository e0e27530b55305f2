#include "source/samples.hpp"

#include <cmath>
#include <random>

namespace hetcast {
namespace {

Iteration entered(Iteration at, const llvm::Loop* loop, double index) {
  at.loop = loop;
  at.indices.push_back(static_cast<Whole>(index));
  return at;
}

}  // namespace

IterationSamples sample_inside(const IterationSamples& around, const llvm::Loop* loop,
                               const std::function<double(const Iteration&)>& trips,
                               std::size_t budget) {
  constexpr std::size_t most_corners = 256;
  IterationSamples inside{.centre_trips = around.centre_trips};
  const auto each = static_cast<double>(
      std::clamp<std::size_t>(budget / std::max<std::size_t>(1, around.spread.size()), 1, 256));
  const unsigned later_half = 1U << around.centre.indices.size();
  std::minstd_rand random(around.spread.size());
  std::uniform_real_distribution<double> jitter;
  Iteration busiest = around.centre;
  double most = 0;
  for (const WeightedIteration& outer : around.spread) {
    const double count = trips(outer.at);
    const double whole = std::ceil(count);
    if (count > most) std::tie(most, busiest) = std::pair{count, outer.at};
    const auto add = [&](double index, double share) {
      inside.spread.push_back({entered(outer.at, loop, index), outer.weight * count * share,
                               outer.late | (2 * index >= whole ? later_half : 0)});
    };
    if (whole <= each) {
      for (Whole index = 0; index < static_cast<Whole>(whole); ++index)
        add(static_cast<double>(index), 1 / whole);
      continue;
    }
    if (each < 2) add(std::floor(jitter(random) * whole), 1);
    // In mirrored pairs, at random within their strata, so that no period of the code fools them.
    const auto pairs = static_cast<int>(each / 2);
    for (int pair = 0; pair < pairs; ++pair) {
      const double index = std::floor((pair + jitter(random)) * whole / (2 * pairs));
      add(index, 0.5 / pairs);
      add(whole - 1 - index, 0.5 / pairs);
    }
  }
  // Off the middle, where a flattened index would wrap round.
  const Iteration& middle = trips(around.centre) > 0 ? around.centre : busiest;
  inside.centre_trips.push_back(static_cast<Whole>(std::ceil(trips(middle))));
  inside.centre = entered(middle, loop, 0.43 * (std::ceil(trips(middle)) - 1));
  std::vector<Iteration> outer_corners = around.corners;
  outer_corners.resize(std::min(outer_corners.size(), most_corners));
  outer_corners.push_back(middle);
  for (const Iteration& corner : outer_corners) {
    const double last = std::ceil(trips(corner)) - 1;
    if (last > 0) inside.corners.push_back(entered(corner, loop, last));
    if (last >= 0) inside.corners.push_back(entered(corner, loop, 0));
  }
  return inside;
}

}  // namespace hetcast
