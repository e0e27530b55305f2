#pragma once

#include <memory>

#include "calibrate/gpu/system.hpp"

namespace hetcast {

/// The GPUs that the CUDA runtime shows this process.
[[nodiscard]] std::unique_ptr<GpuSystem> open_cuda_system();

}  // namespace hetcast
