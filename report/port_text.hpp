#pragma once

#include "model/results.hpp"
#include "report/table.hpp"

namespace hetcast {

/// "2.5x".
[[nodiscard]] std::string times(double ratio);

/// The verdict, the times behind it, and what would change it.
void add_verdict(Table& table, const PortAdvice& advice);

/// Each nest with its loops, and the order in which to port them.
[[nodiscard]] std::string describe_nests(const PortAdvice& advice);

}  // namespace hetcast
