#pragma once

#include <memory>
#include <string>
#include <vector>

#include "calibrate/cpu/limits.hpp"

struct hwloc_topology;

namespace hetcast {

/// A hardware thread by its OS number, and its NUMA domain counted among those in use.
struct Slot {
  unsigned cpu = 0;
  std::size_t domain = 0;
};

using Slots = std::vector<Slot>;

struct CacheShape {
  Bytes size;
  int shared_by = 1;
};

struct CoreGroup {
  std::string name;
  /// Each core's hardware threads. Neighbours in this order are as far apart as the node allows.
  std::vector<Slots> cores;
  /// Empty where the system reports none.
  std::vector<CacheShape> caches;

  [[nodiscard]] int threads_per_core() const;
  /// The first `threads`: all cores before any SMT sibling.
  [[nodiscard]] Slots slots(int threads) const;
};

/// The part of a node that this process may use.
struct HostTopology {
  std::string name;
  std::string vendor;
  int sockets = 1;
  std::size_t domains = 1;
  bool partial = false;
  Bytes memory;
  Bytes line{64};
  /// Fastest first.
  std::vector<CoreGroup> groups;

  [[nodiscard]] int cores() const;
  /// Every hardware thread, in the order in which a run fills them.
  [[nodiscard]] Slots slots() const;
  [[nodiscard]] Slots slots(int threads) const;
  /// One on each core of a NUMA domain.
  [[nodiscard]] Slots slots_in(std::size_t domain) const;
  /// Whether any two are SMT siblings.
  [[nodiscard]] bool share_a_core(const Slots& slots) const;
};

/// Describes the `allowed` CPUs of a loaded hwloc topology, with no more cores than `limits` pays
/// for.
[[nodiscard]] HostTopology describe_topology(hwloc_topology* topology,
                                             const std::vector<unsigned>& allowed,
                                             const Limits& limits);

/// This node with its PCI devices, as lstopo would save it.
[[nodiscard]] std::string topology_xml();

/// The node that this process runs on.
class Host {
 public:
  Host();

  [[nodiscard]] const HostTopology& topology() const { return topology_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }
  /// Binds the calling thread, and reads the binding back. Returns whether it holds.
  [[nodiscard]] bool pin(unsigned cpu) const;

 private:
  std::shared_ptr<hwloc_topology> handle_;
  Limits limits_;
  HostTopology topology_;
};

}  // namespace hetcast
