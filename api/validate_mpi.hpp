#pragma once

#include "api/hetcast.hpp"

namespace hetcast {

/// Times MPI programs under the request's launcher, and predicts each.
[[nodiscard]] Validation validate_mpi(const RunRequest& request);

}  // namespace hetcast
