#pragma once

#include <string_view>

namespace hetcast {

// hetcast-mpi answers in short lines that start with this mark: a launcher may label or interleave
// output, and its first rank may share no folder with hetcast. A line has a medium or a node's
// name, a pattern, a size and a figure. The last has the pattern "end".
inline constexpr std::string_view mpi_answer_mark = "hetcast-mpi-1 ";

/// The sweeps of one run of the Jacobi program.
inline constexpr int jacobi_steps = 20;

}  // namespace hetcast
