#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace hetcast {

// hetcast-mpi answers in short lines on its output, since its first rank may share no folder with
// hetcast. A launcher may put other output between them, and its labels anywhere: Open MPI's
// --tag-output puts one wherever a read ended, even inside a number. So each line is sent several
// times, with its length to show damage and its number to show loss.
inline constexpr std::string_view mpi_answer_mark = "hetcast-mpi-2 ";
inline constexpr int mpi_answer_copies = 3;

/// The subject is a medium or a node's name. The last line has the pattern "end".
inline std::string mpi_answer_line(std::size_t number, std::string_view subject,
                                   std::string_view pattern, std::size_t size, double figure) {
  const std::string body =
      fmt::format("{} {} {} {:.6g} {}", number, pattern, size, figure, subject);
  return fmt::format("{}{} {}\n", mpi_answer_mark, body.size(), body);
}

/// The sweeps of one run of the Jacobi program.
inline constexpr int jacobi_steps = 20;

}  // namespace hetcast
