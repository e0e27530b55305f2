#pragma once

#include "model/workload/workload.hpp"

namespace hetcast {

/// A step that moves data, with what its formulas need.
struct Moving {
  const Workload& workload;
  const Step& step;
  const Fabric& fabric;
  std::span<const double> values;
  Notes* notes = nullptr;
};

[[nodiscard]] Estimate time_of(const MessageStep& message, const Moving& moving);
[[nodiscard]] Estimate time_of(const PatchStep& patch, const Moving& moving);
[[nodiscard]] Estimate time_of(const HaloStep& halo, const Moving& moving);
[[nodiscard]] Estimate time_of(const CollectiveStep& collective, const Moving& moving);

/// One flow; or one for each GPU in use, where an end is each rank's own.
[[nodiscard]] std::vector<Flow> flows_of(const CopyStep& copy, const Moving& moving);

/// What the other ranks wait for the slowest, after a kernel that takes `work` on the mean.
[[nodiscard]] Estimate waiting_time(const Fabric& fabric, Seconds work, double imbalance);

}  // namespace hetcast
