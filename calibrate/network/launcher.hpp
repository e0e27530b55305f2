#pragma once

#include <map>
#include <string>
#include <vector>

#include "calibrate/helper_process.hpp"
#include "model/machine/parameter.hpp"

namespace hetcast {

/// What hetcast-mpi reported: by medium or node, and then by pattern, figures against sizes.
using MpiAnswer = std::map<std::string, std::map<std::string, std::vector<Point>>>;

/// Runs hetcast-mpi under `launcher`, which no shell reads. Fails if that is missing, fails, or
/// is silent for too long, and refuses one that starts fewer than two ranks.
[[nodiscard]] MpiAnswer launch(const std::string& launcher, const std::string& task, int rounds,
                               const Helper& helper = mpi_probe);

}  // namespace hetcast
