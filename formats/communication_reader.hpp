#pragma once

#include "formats/workload_context.hpp"

namespace hetcast {

// The keys of the steps that move data, other than the one that names the step.

[[nodiscard]] CopyStep read_copy(Keys& keys, WorkloadContext& context);
[[nodiscard]] MessageStep read_message(Keys& keys, WorkloadContext& context);
[[nodiscard]] HaloStep read_halo(Keys& keys, WorkloadContext& context);
[[nodiscard]] CollectiveStep read_collective(const Node& kind, Keys& keys,
                                             WorkloadContext& context);
/// On a global array if `head` names one, and otherwise on a plain buffer.
[[nodiscard]] Step read_one_sided(OneSided kind, const Node& head, Keys& keys,
                                  WorkloadContext& context);

}  // namespace hetcast
