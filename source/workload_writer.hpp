#pragma once

#include "source/loop_tree.hpp"

namespace hetcast {

/// Which loops a workload marks parallel: those with a directive, or all that a port could use.
enum class Threading { as_written, ported };

/// An ordinary workload, with a kernel for each loop nest and a repeat for each time-step loop.
[[nodiscard]] Node write_workload(const std::string& name, const FunctionTree& function,
                                  Threading threading);

/// For each of those kernels: its name, whether it is parallel, and the verdict on each loop.
[[nodiscard]] Node write_nests(const FunctionTree& function);

}  // namespace hetcast
