#pragma once

#include <optional>

#include "model/cluster/collective.hpp"

namespace hetcast {

/// The fastest of NCCL's algorithms and protocols: a start, a latency for each step, and the bytes
/// over the slower of the node's rings and its NICs. None, for a call that is not NCCL's.
/// Source:  the form follows NCCL's own tuning model (src/graph/tuning.cc); the constants are
/// fitted.
[[nodiscard]] std::optional<Estimate> nccl_time(const Fabric& fabric, const CollectiveCall& call,
                                                Notes* notes);

}  // namespace hetcast
