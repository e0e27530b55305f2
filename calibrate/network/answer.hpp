#pragma once

#include <fmt/format.h>
#include <mpi.h>

#include <cstdio>

#include "calibrate/network/protocol.hpp"

namespace hetcast {

/// One line of the answer, from the first rank alone.
inline void say(std::string_view subject, std::string_view pattern, std::size_t size,
                double figure) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank != 0) return;
  fmt::print("{}{} {} {} {:.6g}\n", mpi_answer_mark, subject, pattern, size, figure);
  static_cast<void>(std::fflush(stdout));
}

}  // namespace hetcast
