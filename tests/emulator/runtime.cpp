// The calls of the CUDA runtime that hetcast makes, for two tiny GPUs in host memory.

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>

#include "tests/emulator/grid.hpp"

using hetcast::emulator::has_fault;

// NOLINTBEGIN(readability-identifier-naming,readability-named-parameter,readability-inconsistent-declaration-parameter-name)
struct CUevent_st {
  long long cycles;
};
struct CUstream_st {};

namespace {

constexpr int host = -1;
constexpr std::size_t memory = std::size_t{2} << 20;
int current = 0;
std::map<const void*, int> owners;
std::set<std::pair<int, int>> peers;

cudaError_t allocate(void** start, std::size_t size, int owner) {
  if (has_fault("no-memory")) return cudaErrorMemoryAllocation;
  owners[*start = std::aligned_alloc(256, (size + 255) / 256 * 256)] = owner;
  return cudaSuccess;
}

cudaError_t release(void* start) {
  owners.erase(start);
  std::free(start);
  return cudaSuccess;
}

int owner_of(const void* start) { return owners.contains(start) ? owners[start] : host; }

template <class T>
cudaError_t give(T* result, T value) {
  *result = value;
  return cudaSuccess;
}

}  // namespace

const char* cudaGetErrorString(cudaError_t) { return "emulated error"; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaSetDevice(int device) { return give(&current, device); }

cudaError_t cudaDriverGetVersion(int* version) {
  *version = has_fault("old-driver") ? 11040 : CUDART_VERSION;
  return has_fault("no-driver") ? give(version, 0) : cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  if (has_fault("no-driver") || has_fault("old-driver")) return cudaErrorInsufficientDriver;
  return has_fault("no-device") ? cudaErrorNoDevice : give(count, 2);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  *properties = {};
  std::ranges::copy("Emulated GPU", properties->name);
  properties->uuid.bytes[15] = static_cast<char>(device);
  properties->major = 9;
  properties->multiProcessorCount = 2;
  properties->maxThreadsPerMultiProcessor = 512;
  properties->maxBlocksPerMultiProcessor = 16;
  properties->warpSize = 32;
  properties->regsPerMultiprocessor = 65536;
  properties->sharedMemPerMultiprocessor = 65536;
  properties->l2CacheSize = 65536;
  properties->memoryBusWidth = 64;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr, int) {
  return give(value, hetcast::emulator::kilohertz);
}

cudaError_t cudaDeviceGetPCIBusId(char* address, int, int) {
  std::ranges::copy("emulated", address);
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) { return give(free, *total = memory); }
cudaError_t cudaMalloc(void** start, size_t size) { return allocate(start, size, current); }
cudaError_t cudaHostAlloc(void** start, size_t size, unsigned) {
  return allocate(start, size, host);
}
cudaError_t cudaFree(void* start) { return release(start); }
cudaError_t cudaFreeHost(void* start) { return release(start); }

cudaError_t cudaMemset(void* start, int value, size_t size) {
  std::memset(start, value, size);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind) {
  std::memcpy(to, from, size);
  const bool direct = peers.contains({owner_of(from), owner_of(to)});
  if (direct && has_fault("corrupt-peer")) static_cast<char*>(to)[size / 2] ^= 1;
  while (direct && has_fault("hung-peer")) {
  }
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t) {
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int, int) {
  return give(can, has_fault("no-peer") ? 0 : 1);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned) {
  return peers.emplace(current, peer).second ? cudaSuccess : cudaErrorPeerAccessAlreadyEnabled;
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return peers.erase({current, peer}) > 0 ? cudaSuccess : cudaErrorPeerAccessNotEnabled;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) {
  static CUstream_st only;
  return give(stream, &only);
}
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }

cudaError_t cudaEventCreate(cudaEvent_t* event) { return give(event, new CUevent_st); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
  return give(&event->cycles, hetcast::emulator::cycles());
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return give(milliseconds, static_cast<float>(stop->cycles - start->cycles) /
                                static_cast<float>(hetcast::emulator::kilohertz));
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}
// NOLINTEND(readability-identifier-naming,readability-named-parameter,readability-inconsistent-declaration-parameter-name)
