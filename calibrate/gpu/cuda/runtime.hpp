#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <memory>
#include <string_view>

#include "calibrate/gpu/system.hpp"

namespace hetcast {

/// Fails, with the name of the call, on any other status than success.
void check(cudaError_t status, std::string_view call);

/// Why this process has no GPU: no driver, too old a driver, or no device. Empty if it has one.
[[nodiscard]] std::string why_no_gpu();

[[nodiscard]] std::size_t gpu_count();
void use_gpu(std::size_t gpu);
/// Makes `gpu` the current one too.
[[nodiscard]] GpuProperties read_properties(std::size_t gpu);

/// On the current GPU. Copies share it.
using DeviceMemory = std::shared_ptr<void>;
[[nodiscard]] DeviceMemory allocate_on_gpu(Bytes size);
/// In the NUMA domain of the calling thread, and usable by every GPU.
[[nodiscard]] std::shared_ptr<void> allocate_pinned(Bytes size);

[[nodiscard]] inline std::size_t byte_count(Bytes size) {
  return static_cast<std::size_t>(size.si());
}

/// Waits for the current GPU, and fails if `kernel` did not start or did not end well.
void finish(std::string_view kernel);

/// The current GPU's time for what `enqueue` puts on the default stream.
[[nodiscard]] Seconds time_on_gpu(std::string_view kernel, const std::function<void()>& enqueue);

}  // namespace hetcast
