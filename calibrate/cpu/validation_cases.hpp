#pragma once

#include <string>
#include <vector>

#include "calibrate/helper_protocol.hpp"
#include "model/machine/cpu.hpp"

namespace hetcast {

/// The built-in workloads that have a real kernel for the CPU.
[[nodiscard]] std::vector<std::string> cpu_reference_workloads();

/// Sizes of `workload` from L1 to main memory, none of which calibration uses.
[[nodiscard]] std::vector<RunCase> cpu_validation_cases(const std::string& workload, const Cpu& cpu,
                                                        int threads);

}  // namespace hetcast
