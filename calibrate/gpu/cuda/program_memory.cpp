// The GPU and the memory of the MPI programs' CUDA loops.

#include "calibrate/gpu/cuda/program_memory.hpp"

#include "calibrate/gpu/cuda/runtime.hpp"
#include "calibrate/network/program_kernels.hpp"

namespace hetcast::program {

Processor choose_processor(std::size_t local_rank) {
  constexpr int few_sms = 10;
  if (const std::string why = why_no_gpu(); !why.empty()) fail("a rank has no GPU: {}", why);
  return read_properties(local_rank % gpu_count()).sm.count < few_sms ? Processor::small_gpu
                                                                      : Processor::gpu;
}

std::shared_ptr<void> allocate(std::size_t bytes) {
  return allocate_on_gpu(Bytes{static_cast<double>(bytes)});
}

void copy_bytes(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "cudaMemcpy");
  // A copy within a GPU, or from pageable memory, returns before it has ended.
  finish("a copy");
}

void finish_loop(const char* name) { finish(name); }

}  // namespace hetcast::program
