#include "model/correction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/statistics.hpp"

namespace hetcast {
namespace {

/// A smaller change of the time's logarithm is not worth a note.
constexpr double notable_change = 0.1;

}  // namespace

Estimate corrected(Estimate estimate, const Correction& correction, Notes* notes) {
  const auto& [work, start, limits] = correction;
  const Seconds before = estimate.time;
  if (before <= Seconds{}) return estimate;
  const double own_spread = estimate.deviation / before;
  const Seconds starting =
      std::min(before, 2 * (estimate.saving[Resource::launch] + estimate.saving[Resource::fork]));
  for (const Resource resource : all<Resource>()) {
    const Correction::Part& part =
        resource == Resource::launch || resource == Resource::fork ? start : work;
    estimate.busy[resource] *= part.factor;
    estimate.saving[resource] *= part.factor;
  }
  estimate.limit.time *= work.factor;
  const Seconds work_time = work.factor * (before - starting);
  const Seconds start_time = start.factor * starting;
  estimate.time = work_time + start_time;
  estimate.deviation =
      work.spread.value_or(own_spread) * work_time + start.spread.value_or(own_spread) * start_time;
  const Resource limit = bottleneck(estimate);
  if (limits[limit]) return estimate;
  const double change = std::abs(std::log(estimate.time / before));
  estimate.deviation = estimate.time * std::hypot(estimate.deviation / estimate.time,
                                                  change / deviations_for_90_percent);
  if (notes != nullptr && change > notable_change) {
    notes->push_back(fmt::format(
        "in no anchoring run was it limited by {}, so its factor may not hold", name_of(limit)));
  }
  return estimate;
}

}  // namespace hetcast
