#pragma once

#include <memory>
#include <optional>

#include "model/cluster/fabric.hpp"
#include "model/results.hpp"

namespace hetcast {

/// The parts of a placement that the user chose.
struct PlacementOptions {
  std::optional<Device> on;
  std::optional<int> nodes;
  std::optional<int> ranks;
  std::optional<int> gpus;
  std::optional<int> threads;
  bool scattered = false;
  bool hybrid = false;
};

/// A machine, the part of it in use, and the routes between those parts.
struct Target {
  std::shared_ptr<const Machine> machine;
  Placement placement;
  Fabric fabric;
  /// The same run as each further type of node sees it, where the first type has too few.
  std::vector<Target> others;

  [[nodiscard]] const NodeType& node() const { return *fabric.node; }
  [[nodiscard]] TargetSummary summary() const;
};

/// Fills in what the user left open, and refuses what the machine cannot do. A `similar` target
/// on the same machine lends its routes.
[[nodiscard]] Target place(const std::shared_ptr<const Machine>& machine,
                           const PlacementOptions& options, const Workload& workload,
                           const Target* similar = nullptr);

}  // namespace hetcast
