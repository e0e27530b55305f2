#include "calibrate/gpu/cuda/cuda_system.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "calibrate/cpu/pages.hpp"
#include "calibrate/cpu/topology.hpp"
#include "calibrate/gpu/cuda/power_state.hpp"
#include "calibrate/gpu/cuda/prober.hpp"
#include "calibrate/sampler.hpp"

namespace hetcast {
namespace {

/// One copy of a task, with its addresses.
struct Lane {
  Copy ends;
  std::size_t gpu;
  cudaStream_t stream;
  const uint4* from;
  uint4* to;
};

/// Calls `visit` with some positions all over `size` bytes, the first and last among them.
template <class Visit>
void sample_positions(Bytes size, const Visit& visit) {
  constexpr std::size_t samples = 32;
  const std::size_t last = byte_count(size) / element_bytes - 1;
  for (std::size_t i = 0; i <= samples; ++i) visit(last * i / samples);
}

class CudaSystem : public GpuSystem {
 public:
  CudaSystem() {
    for (std::size_t gpu = 0; gpu < gpu_count(); ++gpu) gpus_.push_back(read_properties(gpu));
  }

  [[nodiscard]] const std::vector<GpuProperties>& gpus() const override { return gpus_; }

  [[nodiscard]] std::vector<int> domain_sockets() const override {
    // Domains are numbered socket by socket.
    const HostTopology& topology = host_.topology();
    std::vector<int> sockets;
    for (std::size_t domain = 0; domain < topology.domains; ++domain)
      sockets.push_back(static_cast<int>(domain) * topology.sockets /
                        static_cast<int>(topology.domains));
    return sockets;
  }

  Seconds run(std::size_t gpu, const GpuTask& task, std::size_t repeats) override {
    // The first launch of a kernel also loads its code.
    if (loaded_.emplace(gpu, task.probe, task.dependent).second) prober(gpu).run(task, 1);
    return prober(gpu).run(task, repeats);
  }

  Seconds copy(const CopyTask& task, std::size_t repeats) override {
    std::vector<Lane> lanes;
    for (const Copy& ends : task.copies) lanes.push_back(open_lane(task, ends, lanes.size()));
    const Seconds start = monotonic_time();
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
      for (const Lane& lane : lanes) {
        if (lanes.size() > 1) use_gpu(lane.gpu);
        check(cudaMemcpyAsync(lane.to, lane.from, byte_count(task.size), cudaMemcpyDefault,
                              lane.stream),
              "cudaMemcpyAsync");
      }
      for (const Lane& lane : lanes)
        check(cudaStreamSynchronize(lane.stream), "cudaStreamSynchronize");
    }
    const Seconds time = monotonic_time() - start;
    for (const Lane& lane : lanes) check_arrival(lane, task.size);
    return time;
  }

  Seconds pin(Bytes size) override {
    const Seconds start = monotonic_time();
    const auto memory = allocate_pinned(size);
    return monotonic_time() - start;
  }

  bool set_peer_access(std::size_t a, std::size_t b, bool enabled) override {
    const auto directions = {std::pair{a, b}, std::pair{b, a}};
    enabled = enabled && std::ranges::all_of(directions, [](const auto& ends) {
                int can = 0;
                check(cudaDeviceCanAccessPeer(&can, static_cast<int>(ends.first),
                                              static_cast<int>(ends.second)),
                      "cudaDeviceCanAccessPeer");
                return can != 0;
              });
    for (const auto& [gpu, peer] : directions) {
      if (std::exchange(reaches_[{gpu, peer}], enabled) == enabled) continue;
      use_gpu(gpu);
      if (enabled) {
        check(cudaDeviceEnablePeerAccess(static_cast<int>(peer), 0), "cudaDeviceEnablePeerAccess");
      } else {
        check(cudaDeviceDisablePeerAccess(static_cast<int>(peer)), "cudaDeviceDisablePeerAccess");
      }
    }
    return enabled;
  }

  std::string power_state(std::size_t gpu) override {
    return read_power_state(gpus_[gpu].pci_address);
  }

 private:
  struct HostBuffer {
    std::shared_ptr<void> memory;
    Bytes size;
  };

  /// Makes `gpu` the current one too.
  Prober& prober(std::size_t gpu) {
    use_gpu(gpu);
    return probers_.try_emplace(gpu, gpus_[gpu]).first->second;
  }

  /// Simultaneous copies have buffers of their own, by their `position` in the task.
  uint4* host_buffer(const CopyTask& task, const Lane& lane, std::size_t position) {
    const bool source = !lane.ends.from.gpu;
    const std::size_t domain = (source ? lane.ends.from : lane.ends.to).domain;
    // Pages land in the domain of the thread that asks for them, which also stages pageable copies.
    if (!host_.pin(host_.topology().slots_in(domain).front().cpu))
      fail("cannot move to NUMA domain {}; check the job's CPU binding", domain);
    HostBuffer& buffer = buffers_[{domain, position, source, task.pageable}];
    if (buffer.size < task.size) {
      buffer = {};
      if (task.pageable) {
        const auto pages = std::make_shared<Pages>(task.size);
        buffer.memory = {pages, pages->as<uint4>().data()};
      } else {
        buffer.memory = allocate_pinned(task.size);
      }
      buffer.size = task.size;
      check(cudaMemcpy(buffer.memory.get(), prober(lane.gpu).source(), byte_count(task.size),
                       cudaMemcpyDeviceToHost),
            "cudaMemcpy");
    }
    return static_cast<uint4*>(buffer.memory.get());
  }

  /// Leaves the lane's GPU the current one, and its target empty.
  Lane open_lane(const CopyTask& task, const Copy& ends, std::size_t position) {
    Lane lane{.ends = ends, .gpu = ends.from.gpu.value_or(ends.to.gpu.value_or(0))};
    if (ends.to.gpu) {
      const Prober& receiver = prober(*ends.to.gpu);
      receiver.clear_target(task.size);
      finish("clearing an array");
      lane.to = receiver.target();
    } else {
      lane.to = host_buffer(task, lane, position);
      sample_positions(task.size, [&](std::size_t i) { lane.to[i] = {}; });
    }
    lane.from = ends.from.gpu ? prober(lane.gpu).source() : host_buffer(task, lane, position);
    use_gpu(lane.gpu);
    std::shared_ptr<CUstream_st>& stream = streams_[{lane.gpu, position}];
    if (!stream) {
      check(cudaStreamCreateWithFlags(&lane.stream, cudaStreamNonBlocking),
            "cudaStreamCreateWithFlags");
      stream = {lane.stream, cudaStreamDestroy};
    }
    lane.stream = stream.get();
    return lane;
  }

  void check_arrival(const Lane& lane, Bytes size) {
    if (lane.ends.to.gpu) {
      prober(*lane.ends.to.gpu).check_target(size, "a copy to the GPU");
      return;
    }
    sample_positions(size, [&](std::size_t i) {
      const uint4& element = lane.to[i];
      if (element.x + element.y + element.z + element.w != i + 1)
        fail("a copy from {} arrived wrong; check the GPU with nvidia-smi",
             gpus_[lane.gpu].product);
    });
  }

  Host host_;
  std::vector<GpuProperties> gpus_;
  std::map<std::size_t, Prober> probers_;
  std::set<std::tuple<std::size_t, GpuProbe, bool>> loaded_;
  std::map<std::pair<std::size_t, std::size_t>, bool> reaches_;
  std::map<std::tuple<std::size_t, std::size_t, bool, bool>, HostBuffer> buffers_;
  std::map<std::pair<std::size_t, std::size_t>, std::shared_ptr<CUstream_st>> streams_;
};

}  // namespace

std::unique_ptr<GpuSystem> open_cuda_system() { return std::make_unique<CudaSystem>(); }

}  // namespace hetcast
