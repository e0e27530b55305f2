#pragma once

#include "source/facts.hpp"

namespace hetcast {

/// How many loops, from the one at `line` inwards, an OpenMP directive or `do concurrent` shares
/// out.
[[nodiscard]] int declared_loops(const Line& line);

}  // namespace hetcast
