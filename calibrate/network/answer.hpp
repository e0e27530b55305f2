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
  static std::size_t said = 0;
  const std::string line = mpi_answer_line(said++, subject, pattern, size, figure);
  for (int copy = 0; copy < mpi_answer_copies; ++copy) fmt::print("{}", line);
  static_cast<void>(std::fflush(stdout));
}

}  // namespace hetcast
