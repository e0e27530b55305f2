#pragma once

#include "model/machine/machine.hpp"

namespace hetcast {

// What a node that states nothing gets. bench/link_fit prints these figures.

[[nodiscard]] CopyCosts usual_copy_costs();
[[nodiscard]] NcclCosts usual_nccl_costs();

}  // namespace hetcast
