#pragma once

#include "api/hetcast.hpp"

namespace hetcast {

/// Fits a factor for each phase of `workload` to the runs in `request.anchor`, and leaves the
/// machine alone. Returns sentences on what the runs did and did not determine.
std::vector<std::string> anchor(const PredictRequest& request, Workload& workload);

}  // namespace hetcast
