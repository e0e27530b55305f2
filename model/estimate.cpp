#include "model/estimate.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

/// Room for the assumed parameters of most estimates, so that their lists grow only once.
constexpr std::size_t usual_assumptions = 16;

void note(std::vector<const Provenance*>& assumed, const Provenance* source) {
  assumed.reserve(usual_assumptions);
  if (std::ranges::find(assumed, source) == assumed.end()) assumed.push_back(source);
}

}  // namespace

Estimate& Estimate::operator+=(const Estimate& next) {
  time += next.time;
  deviation += next.deviation;
  for (const Resource resource : all<Resource>()) {
    busy[resource] += next.busy[resource];
    saving[resource] += next.saving[resource];
  }
  flops += next.flops;
  memory_traffic += next.memory_traffic;
  for (const Provenance* source : next.assumed) note(assumed, source);
  if (next.limit.link == limit.link) {
    limit.time += next.limit.time;
  } else if (next.limit.link != nullptr &&
             (limit.link == nullptr || next.limit.time > limit.time)) {
    limit = next.limit;
  }
  return *this;
}

Estimate& Estimate::operator*=(double repeats) {
  time *= repeats;
  deviation *= repeats;
  for (const Resource resource : all<Resource>()) {
    busy[resource] *= repeats;
    saving[resource] *= repeats;
  }
  flops *= repeats;
  memory_traffic *= repeats;
  limit.time *= repeats;
  return *this;
}

Estimate stretched(Estimate estimate, double factor) {
  estimate *= factor;
  estimate.flops = estimate.flops / factor;
  estimate.memory_traffic = estimate.memory_traffic / factor;
  return estimate;
}

Resource bottleneck(const Estimate& estimate) {
  const auto importance = [&](Resource resource) {
    return std::pair{estimate.saving[resource].si(), estimate.busy[resource].si()};
  };
  Resource worst{};
  for (const Resource resource : all<Resource>())
    worst = std::ranges::max(worst, resource, {}, importance);
  return worst;
}

Estimate overlapped(const Estimate& a, const Estimate& b) {
  Estimate both = a;
  both += b;
  both.time = std::max(a.time, b.time);
  both.deviation = std::max(a.time + a.deviation, b.time + b.deviation) - both.time;
  for (const Resource resource : all<Resource>()) {
    both.saving[resource] =
        both.time - std::max(a.time - a.saving[resource], b.time - b.saving[resource]);
  }
  return both;
}

void Demand::add(Resource resource, Seconds time, const Provenance& source) {
  if (time <= Seconds{}) return;
  busy_[resource] += time;
  weigh(resource, time, source);
}

void Demand::also_uses(Resource resource, const Provenance& source) {
  weigh(resource, busy_[resource], source);
}

void Demand::weigh(Resource resource, Seconds time, const Provenance& source) {
  deviation_[resource] += time * source.spread;
  if (source.origin != Origin::assumed) return;
  assumptions_.reserve(usual_assumptions);
  assumptions_.push_back({resource, time, &source});
}

Estimate Demand::sum(double law_spread) const {
  Estimate estimate{.busy = busy_};
  for (const Resource resource : all<Resource>()) {
    estimate.time += busy_[resource];
    estimate.saving[resource] = busy_[resource] / 2;
  }
  add_uncertainty(estimate, law_spread);
  return estimate;
}

void Demand::add_uncertainty(Estimate& estimate, double law_spread) const {
  if (estimate.time <= Seconds{}) return;
  // How much of a change in a resource's time reaches the total. One that is hidden but close to
  // the limit still counts a little, since an error could make it the limit.
  const auto influence = [&](Resource resource) {
    const double closeness = std::min(1.0, busy_[resource] / estimate.time);
    return std::max(2 * estimate.saving[resource] / busy_[resource],
                    closeness * closeness * closeness * closeness);
  };
  double variance = law_spread * law_spread;
  for (const Resource resource : all<Resource>()) {
    if (busy_[resource] <= Seconds{}) continue;
    variance += std::pow(influence(resource) * deviation_[resource] / estimate.time, 2);
  }
  estimate.deviation = estimate.time * std::sqrt(variance);
  constexpr double negligible_share = 0.02;
  for (const Assumption& assumption : assumptions_) {
    if (assumption.time > Seconds{} &&
        influence(assumption.resource) * assumption.time > negligible_share * estimate.time) {
      note(estimate.assumed, assumption.source);
    }
  }
}

}  // namespace hetcast
