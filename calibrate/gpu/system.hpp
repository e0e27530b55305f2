#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calibrate/gpu/probe.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

/// What a device says of itself.
struct GpuProperties {
  std::string product;
  std::string uuid;
  std::string pci_address;
  /// The compute capability, as 90 for 9.0.
  int capability = 0;
  Multiprocessor sm;
  Hertz clock;
  Bytes l2;
  Bytes memory;
  /// The size of each of the probes' two arrays.
  Bytes arena;
  /// From the memory's clock and bus, where it reports them.
  std::optional<ByteRate> pin_bandwidth;
  bool ecc = false;

  [[nodiscard]] int full_blocks() const { return sm.threads / static_cast<int>(probe_block); }
};

struct GpuTask {
  GpuProbe probe;
  Bytes working_set{chunk_bytes};
  /// Blocks that stay on each SM. Without it, the SMs are full.
  std::optional<int> blocks;
  /// One warp runs one chain. The time is its count of cycles over the reported clock.
  bool dependent = false;
};

/// A GPU, or else the host's memory in one NUMA domain.
struct CopyEnd {
  std::optional<std::size_t> gpu;
  std::size_t domain = 0;
};

struct Copy {
  CopyEnd from;
  CopyEnd to;
};

struct CopyTask {
  /// All at once.
  std::vector<Copy> copies;
  Bytes size;
  bool pageable = false;
};

/// The GPUs of a node, as the sweeps use them. Each run checks its own result, and throws
/// EnvironmentError on a wrong one or on a failed call.
class GpuSystem {
 public:
  GpuSystem() = default;
  GpuSystem(const GpuSystem&) = delete;
  GpuSystem& operator=(const GpuSystem&) = delete;
  virtual ~GpuSystem() = default;

  [[nodiscard]] virtual const std::vector<GpuProperties>& gpus() const = 0;
  /// The socket of each NUMA domain that this process may use.
  [[nodiscard]] virtual std::vector<int> domain_sockets() const = 0;
  virtual Seconds run(std::size_t gpu, const GpuTask& task, std::size_t repeats) = 0;
  /// The host waits for each repeat.
  virtual Seconds copy(const CopyTask& task, std::size_t repeats) = 0;
  /// The time to allocate pinned memory.
  virtual Seconds pin(Bytes size) = 0;
  /// Returns whether the two can now reach each other's memory.
  virtual bool set_peer_access(std::size_t a, std::size_t b, bool enabled) = 0;
  /// The power limit and what holds the clock down just now, as far as the driver says.
  virtual std::string power_state(std::size_t gpu) = 0;
};

/// The flops, bytes, operations or cycles in one repeat of `task`.
[[nodiscard]] double work_of(const GpuTask& task, const GpuProperties& gpu);

/// The most work per second that such a device could do at `clock`.
[[nodiscard]] double physical_limit(const GpuTask& task, const GpuProperties& gpu, Hertz clock);

[[nodiscard]] std::string describe(const GpuTask& task);

}  // namespace hetcast
