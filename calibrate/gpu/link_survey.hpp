#pragma once

#include <span>

#include "calibrate/gpu/system.hpp"
#include "calibrate/sampler.hpp"
#include "model/machine/machine.hpp"

namespace hetcast {

/// Copies between each GPU and each NUMA domain: alone, both ways at once, and all GPUs at once.
[[nodiscard]] Transfers survey_host_links(GpuSystem& system, SamplingRule rule,
                                          const Sampler::Clock& clock,
                                          const Sampler::Progress& progress);

struct GpuPair {
  std::size_t first;
  std::size_t second;
};

/// Both directions of each pair, with peer access if `direct` and the pair offers it.
[[nodiscard]] std::vector<Transfer> time_peers(GpuSystem& system, std::span<const GpuPair> pairs,
                                               bool direct, const Sampler::Clock& clock);

/// `time_peers` in a process of its own, which fails if that hangs or the data arrive wrong.
using PeerRun = std::function<std::vector<Transfer>(std::span<const GpuPair> pairs, bool direct)>;

/// Every pair of `gpus`. Where direct copies fail, it records why and times staged ones.
[[nodiscard]] std::vector<Transfer> survey_peers(std::size_t gpus, const PeerRun& run);

}  // namespace hetcast
