#pragma once

#include <span>

#include "model/machine/machine.hpp"

namespace hetcast {

/// Splits times against ascending sizes into the straight pieces that fit them best in relative
/// terms, each at a price, which finds where a library switches protocol or a cache runs out. A
/// regime's latency is its whole intercept.
/// Source:  Bellman, Communications of the ACM 4(6), 1961.
[[nodiscard]] Channel fit_regimes(std::span<const Point> times, const Provenance& provenance);

}  // namespace hetcast
