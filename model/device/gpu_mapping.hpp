#pragma once

#include <string_view>
#include <vector>

#include "model/kernel.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

/// How one parallel nest of a kernel becomes a grid of threads.
struct Mapping {
  /// Its statements alone. The loops that enclose the launch come first in each.
  LoopKernel nest;
  /// The loops that threads share out, x first, as positions in `nest.loops`.
  std::vector<std::size_t> axes;
  /// Iterations of each axis that one block covers.
  std::vector<double> block_extents;
  /// Loops outside the launch.
  std::size_t outer_depth = 0;
  double launches = 1;
  /// Whether threads must combine their sums.
  bool reduces = false;
  /// Neighbouring iterations along x that one thread takes together.
  double per_thread = 1;
  double block_threads = 1;
  double blocks = 1;
  /// Blocks that an SM holds at once, and what stops it holding more.
  double resident = 1;
  std::string_view limiter;

  [[nodiscard]] double waves(const Gpu& gpu) const { return blocks / (resident * gpu.sm.count); }
  [[nodiscard]] double occupancy(const Gpu& gpu) const;
  /// Iterations of the axes that the grid spans, the idle threads of partial blocks included.
  [[nodiscard]] double padding() const;
};

/// One mapping for each outermost parallel loop, and one of a single thread for what is serial.
/// Without a block size, it maps as a competent port would: x runs along the loop that coalesces
/// best, and reductions are shared out too. Refuses a block that an SM cannot hold.
[[nodiscard]] std::vector<Mapping> map_to_gpu(const LoopKernel& kernel, const Gpu& gpu);

/// The same launch with each strided array transposed, or split into one array for each field.
/// Nothing, if neighbouring threads already touch neighbouring elements.
[[nodiscard]] std::optional<Mapping> with_coalesced_layout(Mapping mapping);

/// The nest as one group of threads sees it: the group covers `extents` of each axis, and its
/// threads go through their serial loops side by side. With `whole`, loops over all such groups,
/// and the loops outside the launch, enclose that.
[[nodiscard]] LoopKernel side_by_side(const Mapping& mapping, const std::vector<double>& extents,
                                      bool whole);

}  // namespace hetcast
