// Loads, copies, atomics and pointer chases. Every element says where it belongs, so a thread can
// check all that it loads for two additions.

#include "calibrate/gpu/cuda/common_kernels.cuh"
#include "calibrate/gpu/cuda/report.cuh"
#include "calibrate/gpu/cuda/scramble.hpp"

namespace hetcast {
namespace {

constexpr unsigned line_words = chase_line_bytes / sizeof(unsigned);

static_assert(block == probe_block);

/// Zero for the element that belongs at `position`.
__device__ unsigned mismatch(const uint4& element, unsigned position) {
  return element.x + element.y + element.z + element.w - (position + 1);
}

__global__ void fill(uint4* elements, unsigned length) {
  const auto i = static_cast<unsigned>(thread_number());
  const unsigned x = scramble(i);
  const unsigned y = scramble(x);
  const unsigned z = scramble(y);
  if (i < length) elements[i] = {x, y, z, i + 1 - x - y - z};
}

__global__ void check(const uint4* elements, unsigned length, Tally* tally) {
  const auto i = static_cast<unsigned>(thread_number());
  report(tally, i >= length || mismatch(elements[i], i) == 0, 1);
}

/// Where a thread's load number `load` goes, when a plain stream's first would go to `first`.
template <GpuProbe Probe>
__device__ size_t place(unsigned first, unsigned load, unsigned chunks) {
  const unsigned offset = load * probe_block;
  if constexpr (Probe == GpuProbe::read_strided) {
    // Down the columns of rows of 1 KiB, a sector at a time.
    constexpr unsigned row = 1024 / element_bytes;
    const unsigned rows = chunks * (chunk_elements / row);
    return (first + offset) % rows * row +
           (first + offset) / rows * (sector_bytes / element_bytes) % row;
  } else if constexpr (Probe == GpuProbe::read_gathered) {
    return scramble(blockIdx.x * chunk_elements + threadIdx.x + offset) % (chunks * chunk_elements);
  } else {
    return size_t{first} + offset;
  }
}

template <GpuProbe Probe>
__global__ void stream(ProbeLaunch probe) {
  unsigned chunk = blockIdx.x % probe.extent;
  unsigned sum = 0;
  for (unsigned turn = 0; turn < probe.turns; ++turn) {
    const unsigned first = chunk * chunk_elements + threadIdx.x;
    uint4 elements[loads_in_flight];  // NOLINT(modernize-avoid-c-arrays)
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const uint4* address = probe.source + place<Probe>(first, load, probe.extent);
      // __ldcg passes L1 by, so that a small working set still measures L2.
      elements[load] = Probe == GpuProbe::read_l1 ? __ldca(address) : __ldcg(address);
    }
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const size_t position = place<Probe>(first, load, probe.extent);
      sum += mismatch(elements[load], static_cast<unsigned>(position));
    }
    chunk += probe.step;
    if (chunk >= probe.extent) chunk -= probe.extent;
  }
  report(probe.tally, sum == 0, probe.turns);
}

/// One element a thread, and so several blocks a chunk: with four, an H200 copies 5% less.
__global__ void copy_elements(ProbeLaunch probe) {
  const unsigned position =
      blockIdx.x % (probe.extent * loads_in_flight) * probe_block + threadIdx.x;
  probe.target[position] = __ldcg(probe.source + position);
  if (blockIdx.x % loads_in_flight == 0) report(probe.tally, true, 1);
}

__global__ void stream_shared(ProbeLaunch probe) {
  __shared__ uint4 tile[chunk_elements];  // NOLINT(modernize-avoid-c-arrays)
  for (unsigned i = threadIdx.x; i < chunk_elements; i += probe_block) tile[i] = probe.source[i];
  __syncthreads();
  unsigned first = threadIdx.x;
  unsigned sum = 0;
  for (unsigned turn = 0; turn < probe.turns; ++turn) {
#pragma unroll
    for (unsigned load = 0; load < loads_in_flight; ++load) {
      const uint4 element = tile[first + load * probe_block];
      sum += mismatch(element, first + load * probe_block);
    }
    // Moving on by a warp keeps the loads in the loop, and free of bank conflicts.
    first = (first + 32 * probe.step) % probe_block;
  }
  report(probe.tally, sum == 0, probe.turns);
}

__global__ void add_atomically(ProbeLaunch probe) {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
  double* word = reinterpret_cast<double*>(probe.target) +
                 static_cast<unsigned>(thread_number()) % probe.extent;
  for (unsigned turn = 0; turn < probe.turns; ++turn) atomicAdd(word, 1.0);
#endif
}

__global__ void total(ProbeLaunch probe) {
  const auto i = static_cast<unsigned>(thread_number());
  if (i < probe.extent)
    count(probe.tally, static_cast<unsigned long long>(reinterpret_cast<double*>(probe.target)[i]));
}

__global__ void link_lines(ProbeLaunch probe) {
  const auto i = static_cast<unsigned>(thread_number());
  if (i < probe.extent)
    reinterpret_cast<unsigned*>(probe.target)[size_t{i} * line_words] =
        (i + probe.step) % probe.extent * line_words;
}

/// Follows `next` for one lap, or as much of one as could stay in L1, and then times it.
template <class Next>
__device__ void follow(const ProbeLaunch& probe, unsigned spacing, const Next& next) {
  const unsigned warm_up = probe.extent < 4096 ? probe.extent : 4096;
  unsigned at = 0;
  for (unsigned step = 0; step < warm_up; ++step) at = next(at);
  const long long start = clock64();
  for (unsigned turn = 0; turn < probe.turns; ++turn) {
#pragma unroll
    for (unsigned step = 0; step < probe_steps; ++step) at = next(at);
  }
  report_cycles(probe, clock64() - start);
  const unsigned long long steps = warm_up + 1ULL * probe.turns * probe_steps;
  report(probe.tally, at == steps * probe.step % probe.extent * spacing, probe.turns);
}

__global__ void chase(ProbeLaunch probe) {
  const auto* chain = reinterpret_cast<const unsigned*>(probe.target);
  follow(probe, line_words, [chain](unsigned at) { return __ldca(chain + at); });
}

__global__ void chase_shared(ProbeLaunch probe) {
  __shared__ unsigned chain[chunk_bytes / chase_line_bytes];  // NOLINT(modernize-avoid-c-arrays)
  for (unsigned i = 0; i < probe.extent; ++i) chain[i] = (i + probe.step) % probe.extent;
  follow(probe, 1, [](unsigned at) { return chain[at]; });
}

}  // namespace

void launch_memory(const ProbeLaunch& probe) {
  const auto on_all = [&](void (*kernel)(ProbeLaunch)) {
    launch(kernel, probe.blocks, probe_block, probe);
  };
  switch (probe.probe) {
    case GpuProbe::read_shared:
      on_all(stream_shared);
      break;
    case GpuProbe::read_l1:
      on_all(stream<GpuProbe::read_l1>);
      break;
    case GpuProbe::read:
      on_all(stream<GpuProbe::read>);
      break;
    case GpuProbe::read_strided:
      on_all(stream<GpuProbe::read_strided>);
      break;
    case GpuProbe::read_gathered:
      on_all(stream<GpuProbe::read_gathered>);
      break;
    case GpuProbe::copy:
      launch(copy_elements, probe.blocks * loads_in_flight, probe_block, probe);
      break;
    case GpuProbe::chase_shared:
      launch(chase_shared, 1, 1, probe);
      break;
    case GpuProbe::chase:
      launch(chase, 1, 1, probe);
      break;
    default:
      on_all(add_atomically);
  }
}

void launch_fill(uint4* elements, unsigned count) {
  launch(fill, blocks_for(count), probe_block, elements, count);
}

unsigned launch_check(const uint4* elements, unsigned count, Tally* tally) {
  launch(check, blocks_for(count), probe_block, elements, count, tally);
  return blocks_for(count);
}

void launch_chain(const ProbeLaunch& probe) {
  launch(link_lines, blocks_for(probe.extent), probe_block, probe);
}

void launch_total(const ProbeLaunch& probe) {
  launch(total, blocks_for(probe.extent), probe_block, probe);
}

}  // namespace hetcast
