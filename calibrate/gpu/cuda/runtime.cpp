#include "calibrate/gpu/cuda/runtime.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

std::string_view remedy_for(cudaError_t status) {
  if (status == cudaErrorNoKernelImageForDevice)
    return "this toolkit has no code for the GPU; for Volta and older, build with CUDA 12";
  if (status == cudaErrorMemoryAllocation || status == cudaErrorDevicesUnavailable)
    return "stop the other programs on the GPU";
  return "check the GPU with nvidia-smi";
}

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string uuid_text(const cudaUUID_t& uuid) {
  std::string text = "GPU";
  for (std::size_t i = 0; i < sizeof(uuid.bytes); ++i) {
    const bool starts_group = i == 0 || (i >= 4 && i <= 10 && i % 2 == 0);
    text +=
        fmt::format("{}{:02x}", starts_group ? "-" : "", static_cast<unsigned char>(uuid.bytes[i]));
  }
  return text;
}

std::shared_ptr<CUevent_st> new_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "cudaEventCreate");
  return {event, cudaEventDestroy};
}

}  // namespace

void check(cudaError_t status, std::string_view call) {
  if (status != cudaSuccess)
    fail("{} failed: {}; {}", call, cudaGetErrorString(status), remedy_for(status));
}

std::string why_no_gpu() {
  int driver = 0;
  int count = 0;
  // The runtime gives one error for a missing driver and for an old one; only the version differs.
  const cudaError_t asked = cudaDriverGetVersion(&driver);
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorStubLibrary || (asked == cudaSuccess && driver == 0))
    return "there is no NVIDIA driver";
  if (status == cudaErrorInsufficientDriver) {
    return fmt::format(
        "the NVIDIA driver supports CUDA {}, and this build needs {}; update it, or build with an "
        "older toolkit",
        version_text(driver), version_text(CUDART_VERSION));
  }
  if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0))
    return "the NVIDIA driver shows no device (see CUDA_VISIBLE_DEVICES)";
  check(status, "cudaGetDeviceCount");
  return {};
}

std::size_t gpu_count() {
  int count = 0;
  check(cudaGetDeviceCount(&count), "cudaGetDeviceCount");
  return static_cast<std::size_t>(count);
}

void use_gpu(std::size_t gpu) { check(cudaSetDevice(static_cast<int>(gpu)), "cudaSetDevice"); }

GpuProperties read_properties(std::size_t gpu) {
  use_gpu(gpu);
  const auto ordinal = static_cast<int>(gpu);
  // CUDA 13 has the clocks only as attributes.
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, ordinal), "cudaDeviceGetAttribute");
    return value;
  };
  cudaDeviceProp named{};
  check(cudaGetDeviceProperties(&named, ordinal), "cudaGetDeviceProperties");
  std::array<char, 32> address{};
  check(cudaDeviceGetPCIBusId(address.data(), address.size(), ordinal), "cudaDeviceGetPCIBusId");
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");

  GpuProperties device{
      .product = named.name,
      .uuid = uuid_text(named.uuid),
      .pci_address = address.data(),
      .capability = 10 * named.major + named.minor,
      .sm = {.count = named.multiProcessorCount,
             .threads = named.maxThreadsPerMultiProcessor,
             .blocks = named.maxBlocksPerMultiProcessor,
             .warp = named.warpSize,
             .registers = named.regsPerMultiprocessor,
             .shared_memory = {Bytes{static_cast<double>(named.sharedMemPerMultiprocessor)},
                               {Origin::datasheet}}},
      .clock = Hertz{1e3 * attribute(cudaDevAttrClockRate)},
      .l2 = Bytes{1.0 * named.l2CacheSize},
      .memory = Bytes{static_cast<double>(total)},
      .ecc = named.ECCEnabled != 0};
  const Bytes arena = std::min(16 * device.l2, Bytes{static_cast<double>(free)} / 3);
  device.arena = Bytes{std::floor(arena.si() / chunk_bytes) * chunk_bytes};
  // Data move on both edges of the memory's clock. A GPU in the CPU's memory misreports its bus.
  const ByteRate pins{2e3 * attribute(cudaDevAttrMemoryClockRate) * named.memoryBusWidth / 8};
  if (pins > ByteRate{} && named.integrated == 0) device.pin_bandwidth = pins;
  return device;
}

DeviceMemory allocate_on_gpu(Bytes size) {
  void* start = nullptr;
  check(cudaMalloc(&start, byte_count(size)), "cudaMalloc");
  return {start, cudaFree};
}

std::shared_ptr<void> allocate_pinned(Bytes size) {
  void* start = nullptr;
  check(cudaHostAlloc(&start, byte_count(size), cudaHostAllocPortable), "cudaHostAlloc");
  return {start, cudaFreeHost};
}

void finish(std::string_view kernel) {
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess)
    check(status, fmt::format("cudaLaunchKernel for {}", kernel));
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess)
    check(status, fmt::format("cudaDeviceSynchronize after {}", kernel));
}

Seconds time_on_gpu(std::string_view kernel, const std::function<void()>& enqueue) {
  const auto start = new_event();
  const auto stop = new_event();
  check(cudaEventRecord(start.get()), "cudaEventRecord");
  enqueue();
  check(cudaEventRecord(stop.get()), "cudaEventRecord");
  finish(kernel);
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()), "cudaEventElapsedTime");
  return milliseconds * millisecond;
}

}  // namespace hetcast
