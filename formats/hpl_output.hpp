#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/units.hpp"

namespace hetcast {

struct HplRun {
  int line = 0;
  double n = 0;
  double nb = 0;
  int p = 0;
  int q = 0;
  Seconds time;
};

/// The results in the output of HPL or hpcc; none for any other text. Refuses a run that failed its
/// check, or was cut before its result.
[[nodiscard]] std::vector<HplRun> read_hpl_output(std::string_view text, const std::string& file);

}  // namespace hetcast
