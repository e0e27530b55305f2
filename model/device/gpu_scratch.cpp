#include "model/device/gpu_scratch.hpp"

#include <algorithm>

namespace hetcast {
namespace {

/// A quarter of the registers that a thread may have.
constexpr Bytes fits_in_registers{256};

/// The parallel loops around all uses of `array`, with which none moves, if it is a scratch array.
std::vector<std::size_t> loops_sharing(const LoopKernel& kernel, std::size_t array) {
  std::optional<std::vector<std::size_t>> loops;
  bool filled = false;
  bool read = false;
  for (const Statement& statement : kernel.statements) {
    for (const Access& access : statement.accesses) {
      if (access.array != array) continue;
      if (access.mode == AccessMode::atomic) return {};
      if (!loops) loops = statement.loops;
      std::erase_if(*loops, [&](std::size_t loop) {
        const std::size_t depth = statement.depth_of(loop);
        return !kernel.loops[loop].parallel || depth == statement.loops.size() ||
               access.strides[depth] != 0;
      });
      if (loops->empty()) return {};
      read = read || access.mode == AccessMode::read;
      // An array that is only ever updated holds the sums of a reduction.
      filled = filled || (access.mode == AccessMode::write &&
                          std::ranges::none_of(statement.accesses, [&](const Access& other) {
                            return other.array == array && other.mode == AccessMode::read &&
                                   other.offset == access.offset;
                          }));
    }
  }
  return filled && read && loops ? *loops : std::vector<std::size_t>{};
}

/// `loops` come fastest first. If `interleaved`, neighbouring copies alternate element by element.
void spread_over(LoopKernel& nest, std::size_t array, const std::vector<std::size_t>& loops,
                 bool interleaved) {
  double copies = 1;
  for (const std::size_t loop : loops) copies *= nest.loops[loop].trips;
  const double stretch = interleaved ? copies : 1;
  for (Statement& statement : nest.statements) {
    for (Access& access : statement.accesses) {
      if (access.array != array) continue;
      access.offset *= stretch;
      for (double& stride : access.strides) stride *= stretch;
      double stride = (interleaved ? access.element : nest.array_sizes[array]).si();
      for (const std::size_t loop : loops) {
        access.strides[statement.depth_of(loop)] = stride;
        stride *= nest.loops[loop].trips;
      }
    }
  }
  nest.array_sizes[array] *= copies;
}

}  // namespace

void copy_scratch_arrays(Mapping& mapping, const LoopKernel& kernel) {
  if (kernel.statements.size() == 1 || mapping.axes.empty()) return;
  for (std::size_t array = 0; array < kernel.array_sizes.size(); ++array) {
    if (kernel.array_sizes[array] <= fits_in_registers) continue;
    std::vector<std::size_t> loops = loops_sharing(kernel, array);
    if (loops.empty()) continue;
    std::ranges::reverse(loops);
    const auto x = std::ranges::find(loops, mapping.axes[0]);
    const bool interleaved = x != loops.end();
    if (interleaved) std::rotate(loops.begin(), x, x + 1);
    spread_over(mapping.nest, array, loops, interleaved);
  }
}

}  // namespace hetcast
