#pragma once

#include <string>
#include <vector>

#include "model/machine/parameter.hpp"

namespace hetcast {

/// The flat models are restrictions of the first.
enum class Model { three_level, roofline, loggp, bsp };
constexpr auto names_of(Model /*tag*/) {
  return spellings("three-level", "roofline", "loggp", "bsp");
}

enum class Resource {
  compute,
  tensor,
  sfu,
  dependency_chain,
  branches,
  shared_memory,
  l1,
  l2,
  l3,
  memory,
  memory_latency,
  atomics,
  fork,
  launch,
  node_link,
  copy_latency,
  message_latency,
  message_bandwidth,
  imbalance,
  measured
};
constexpr auto names_of(Resource /*tag*/) {
  return spellings("compute", "tensor units", "special function units", "dependency chain",
                   "branch misses", "shared memory", "L1 bandwidth", "L2 bandwidth", "L3 bandwidth",
                   "memory bandwidth", "memory latency", "atomics", "thread fork", "kernel launch",
                   "PCIe or NVLink", "copy latency", "message latency", "message bandwidth",
                   "load imbalance", "measured time");
}

using ResourceTimes = EnumArray<Resource, Seconds>;

/// Sentences that explain an estimate. Laws write them only when given somewhere to put them.
using Notes = std::vector<std::string>;

struct Link;

/// The link of a node that holds a run back longest.
struct LimitingLink {
  const Link* link = nullptr;
  Seconds time;
};

/// What a law answers. Estimates add in sequence and scale with repetition.
struct Estimate {
  Seconds time;
  /// One standard deviation of `time`. It adds linearly: the errors of one model go together.
  Seconds deviation;
  /// What each resource would take alone. These overlap, so they need not sum to `time`.
  ResourceTimes busy;
  /// What `time` would lose if the resource were twice as fast.
  ResourceTimes saving;
  Flops flops;
  /// To and from the device's main memory.
  Bytes memory_traffic;
  /// The assumed parameters that matter to `time`. They point into the machine.
  std::vector<const Provenance*> assumed;
  LimitingLink limit;

  Estimate& operator+=(const Estimate& next);
  Estimate& operator*=(double repeats);
};

/// The same work, `factor` times as slowly.
[[nodiscard]] Estimate stretched(Estimate estimate, double factor);

/// The resource that would help most if it were faster; among equals, the busiest.
[[nodiscard]] Resource bottleneck(const Estimate& estimate);

/// Two activities at once: the longer sets the time.
[[nodiscard]] Estimate overlapped(const Estimate& a, const Estimate& b);

/// Collects each resource's time, and the parameters behind it, while a law works.
class Demand {
 public:
  void add(Resource resource, Seconds time, const Provenance& source);
  /// Names a further parameter behind time already added.
  void also_uses(Resource resource, const Provenance& source);
  [[nodiscard]] const ResourceTimes& busy() const { return busy_; }

  /// Applies `law`, which turns resource times into one time and itself errs by `law_spread`.
  template <class Law>
  [[nodiscard]] Estimate combine(double law_spread, const Law& law) const {
    Estimate estimate{.time = law(busy_), .busy = busy_};
    ResourceTimes faster = busy_;
    for (const Resource resource : all<Resource>()) {
      if (busy_[resource] <= Seconds{}) continue;
      faster[resource] *= 0.5;
      estimate.saving[resource] = estimate.time - law(faster);
      faster[resource] = busy_[resource];
    }
    add_uncertainty(estimate, law_spread);
    return estimate;
  }

  /// For resources that take turns.
  [[nodiscard]] Estimate sum(double law_spread) const;

 private:
  struct Assumption {
    Resource resource;
    Seconds time;
    const Provenance* source;
  };

  void weigh(Resource resource, Seconds time, const Provenance& source);
  void add_uncertainty(Estimate& estimate, double law_spread) const;

  ResourceTimes busy_;
  ResourceTimes deviation_;
  std::vector<Assumption> assumptions_;
};

}  // namespace hetcast
