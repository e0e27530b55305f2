#pragma once

#include <string>

#include "calibrate/helper_process.hpp"
#include "calibrate/network/answer_reader.hpp"

namespace hetcast {

/// Runs hetcast-mpi under `launcher`, which no shell reads. Fails if that is missing, fails, or
/// is silent for too long, and refuses one that starts fewer than two ranks.
[[nodiscard]] MpiAnswer launch(const std::string& launcher, const std::string& task, int rounds,
                               const Helper& helper = mpi_probe);

}  // namespace hetcast
