#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/machine/parameter.hpp"

namespace hetcast {

/// What hetcast-mpi reported: by medium or node, and then by pattern, figures against sizes.
using MpiAnswer = std::map<std::string, std::map<std::string, std::vector<Point>>>;

/// Picks the lines of protocol.hpp out of a launcher's output.
struct MpiAnswerReader {
  std::function<void(double)> progress;
  MpiAnswer answer;
  std::size_t lines = 0;
  /// No copy of some line came whole.
  bool lost_a_line = false;

  /// Returns whether the line is hetcast-mpi's, whole or not.
  bool read(std::string_view line);
};

}  // namespace hetcast
