#pragma once

// All that the kernels take from nvcc. The tests replace this file, to run them on a CPU.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <mma.h>

namespace hetcast {

/// On the default stream. The caller asks the runtime whether it started.
template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 blocks, dim3 threads, Arguments... arguments) {
  kernel<<<blocks, threads>>>(arguments...);
}

}  // namespace hetcast
