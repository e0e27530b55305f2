#include "model/workload/sampling.hpp"

#include <cmath>

namespace hetcast {

std::vector<Sample> sample_indices(double count, int budget) {
  std::vector<Sample> samples;
  if (count <= budget) {
    for (int index = 0; index < count; ++index)
      samples.push_back({1.0 * index, std::fmin(1, count - index)});
    return samples;
  }
  // Two-point Gauss rule on each panel: its mean, plus and minus its standard deviation.
  const int panels = budget / 2;
  for (int panel = 0; panel < panels; ++panel) {
    const double first = std::round(count * panel / panels);
    const double size =
        (panel + 1 == panels ? count : std::round(count * (panel + 1) / panels)) - first;
    const double inset = std::round((size - 1) / 2 - std::sqrt((size * size - 1) / 12));
    samples.push_back({first + inset, size / 2});
    samples.push_back({first + size - 1 - inset, size / 2});
  }
  return samples;
}

}  // namespace hetcast
