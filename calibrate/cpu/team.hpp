#pragma once

#include <functional>

#include "calibrate/cpu/topology.hpp"
#include "calibrate/sampler.hpp"

namespace hetcast {

/// OpenMP threads, one pinned to each slot.
class Team {
 public:
  using Work = std::function<void(std::size_t thread)>;

  Team(const Host& host, Slots slots)
      : host_(&host),
        slots_(std::move(slots)),
        has_siblings_(host.topology().share_a_core(slots_)) {}

  [[nodiscard]] const Slots& slots() const { return slots_; }
  [[nodiscard]] int size() const { return static_cast<int>(slots_.size()); }

  void run(const Work& work) const;
  /// From the first thread's start to the last one's end, after all have done `warm_up`.
  /// Where they are `independent`, as in caches of their own, each thread's time is given too.
  [[nodiscard]] Timing time(const Work& warm_up, const Work& work, bool independent = false) const;
  /// Times `work`, which opens parallel regions of this team's size itself.
  [[nodiscard]] Timing time_from_outside(const std::function<void()>& work) const;

 private:
  const Host* host_;
  Slots slots_;
  bool has_siblings_;
};

}  // namespace hetcast
