#pragma once

#include "model/sweep.hpp"

namespace hetcast {

/// Whether a varied name chooses the hardware, as opposed to how much of it is used.
[[nodiscard]] bool names_hardware(std::string_view name);

/// Fills in the efficiencies, the changes of bottleneck, the best point, its rival, and the fewest
/// nodes. Refuses a sweep without any result.
void analyse_sweep(Sweep& sweep, Sizes sizes);

}  // namespace hetcast
