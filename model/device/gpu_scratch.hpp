#pragma once

#include "model/device/gpu_mapping.hpp"

namespace hetcast {

/// Gives each thread of `mapping` its own copy of `kernel`'s scratch arrays: those that parallel
/// iterations all fill and read back in the same place. The copies are laid out to coalesce, as
/// CUDA's local memory is. One that is small enough for registers is left alone.
void copy_scratch_arrays(Mapping& mapping, const LoopKernel& kernel);

}  // namespace hetcast
