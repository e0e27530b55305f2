#pragma once

#include "calibrate/cpu/arena.hpp"
#include "calibrate/cpu/kernels/kernels.hpp"

namespace hetcast {

struct StreamLayout {
  Mix mix = Mix::load;
  /// All arrays of one thread together. Without it, they fill the thread's share of the arena.
  std::optional<Bytes> working_set;
  /// Starts each array one element past a vector boundary.
  bool unaligned = false;
  /// The NUMA domain of the data, where it is not each thread's own.
  std::optional<std::size_t> domain;
  std::size_t warming_passes = 6;
  /// The data stay in a cache that no other core uses.
  bool in_own_cache = false;
};

struct StreamProbe {
  /// One repeat is one pass.
  Probe probe;
  /// In one pass of all threads.
  Bytes useful;
  /// Per thread, after rounding to whole blocks.
  Bytes working_set;
};

[[nodiscard]] StreamProbe stream_probe(const Arena& arena, const Team& team,
                                       const StreamKernels& kernels, const StreamLayout& layout);

inline Sampler::Id add_stream(Sampler& sampler, const StreamProbe& stream) {
  return sampler.add(stream.probe, stream.useful.si());
}

}  // namespace hetcast
