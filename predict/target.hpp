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
};

/// A machine, the part of it in use, and the routes between those parts.
struct Target {
  std::shared_ptr<const Machine> machine;
  Placement placement;
  Fabric fabric;

  [[nodiscard]] const NodeType& node() const { return machine->nodes.front(); }
  [[nodiscard]] TargetSummary summary() const;
};

/// Fills in what the user left open, and refuses what the machine cannot do.
[[nodiscard]] Target place(std::shared_ptr<const Machine> machine, const PlacementOptions& options,
                           const Workload& workload);

/// Puts `gpu` in every slot of `node`, or `count` of them on PCIe if it has none.
void install_gpu(NodeType& node, const Gpu& gpu, int count);

}  // namespace hetcast
