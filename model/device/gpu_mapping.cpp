#include "model/device/gpu_mapping.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>

#include "model/device/gpu_scratch.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr double usual_block = 256;
constexpr double largest_block = 1024;
/// A thread's widest load.
constexpr Bytes widest_load{16};
constexpr std::size_t no_loop = SIZE_MAX;

std::size_t outermost_parallel(const LoopKernel& kernel, const Statement& statement) {
  const auto found = std::ranges::find_if(
      statement.loops, [&](std::size_t loop) { return kernel.loops[loop].parallel; });
  return found == statement.loops.end() ? no_loop : *found;
}

/// The launch that runs `statement`: its outermost parallel loop, and the loop below that which has
/// a launch of its own. A port splits a nest whose long inner loops stand side by side, if threads
/// can share out any of them.
std::pair<std::size_t, std::size_t> launch_of(const LoopKernel& kernel,
                                              const Statement& statement) {
  const std::size_t root = outermost_parallel(kernel, statement);
  if (root == no_loop || !kernel.launch.block.empty() || kernel.statements.size() == 1)
    return {root, no_loop};
  const auto long_loop_of = [&](const Statement& other) {
    const auto below =
        std::span(other.loops).subspan(std::min(other.loops.size(), other.depth_of(root) + 1));
    const auto found = std::ranges::find_if(
        below, [&](std::size_t loop) { return kernel.loops[loop].trips >= 32; });
    return found == below.end() ? no_loop : *found;
  };
  std::size_t first = no_loop;
  bool shared = false;
  for (const Statement& other : kernel.statements) {
    const std::size_t loop = long_loop_of(other);
    first = std::min(first, loop);
    shared = shared || (loop != no_loop && kernel.loops[loop].parallel);
  }
  const std::size_t own = long_loop_of(statement);
  return {root, shared && own != first ? own : no_loop};
}

/// Sectors that a warp would touch with its threads along the loop at `depth`.
double sectors_along(const Statement& statement, std::size_t depth, double trips) {
  double sectors = 0;
  for (const Access& access : statement.accesses)
    sectors += std::clamp(std::abs(access.strides[depth]), 1.0, 32.0);
  // A loop shorter than a warp leaves the rest of it to other loops, with unknown strides.
  return trips < 8 ? 32.0 * static_cast<double>(statement.accesses.size()) + 1 : sectors;
}

void choose_axes(Mapping& mapping, const Statement& hottest, bool given) {
  const LoopKernel& nest = mapping.nest;
  double threads = 1;
  for (std::size_t depth = mapping.outer_depth; depth < hottest.loops.size(); ++depth) {
    const Loop& loop = nest.loops[hottest.loops[depth]];
    const bool reduction = depth + 1 == hottest.loops.size() && hottest.accumulators;
    // A reduction is shared out where that coalesces better, or where threads are too few without.
    const bool worth_sharing =
        !given && reduction && !mapping.axes.empty() && loop.trips >= 32 &&
        (threads < 1e4 || sectors_along(hottest, depth, loop.trips) <
                              sectors_along(hottest, depth - 1, threads) / 2);
    if (!loop.parallel && !worth_sharing) continue;
    mapping.axes.insert(mapping.axes.begin(), hottest.loops[depth]);
    mapping.reduces = reduction;
    threads *= loop.trips;
  }
  if (given || mapping.axes.size() < 2) return;
  const auto best = std::ranges::min_element(mapping.axes, {}, [&](std::size_t loop) {
    return sectors_along(hottest, hottest.depth_of(loop), nest.loops[loop].trips);
  });
  std::rotate(mapping.axes.begin(), best, best + 1);
}

void choose_block(Mapping& mapping, const Statement& hottest, const Gpu& gpu) {
  const LoopKernel& nest = mapping.nest;
  const std::vector<double>& given = nest.launch.block;
  if (given.size() > mapping.axes.size() && !mapping.axes.empty()) {
    refuse(
        "the block has {} dimensions, and the kernel {} parallel loops; mark more loops parallel, "
        "or shorten \"block\"",
        given.size(), mapping.axes.size());
  }
  double iterations = 1;
  for (const std::size_t axis : mapping.axes) iterations *= nest.loops[axis].trips;
  const bool flat = mapping.axes.size() == hottest.loops.size() - mapping.outer_depth;
  if (given.empty() && flat && !mapping.axes.empty()) {
    // With threads to spare, each takes enough neighbours to fill two of its widest loads.
    const double spare = std::floor(iterations / (1.0 * gpu.sm.threads * gpu.sm.count));
    mapping.per_thread =
        std::clamp(std::min(spare, nest.loops[mapping.axes[0]].trips / gpu.sm.warp), 1.0,
                   2 * (widest_load / size_of(nest.precision)));
  }
  double room = usual_block * mapping.per_thread;
  for (std::size_t i = 0; i < mapping.axes.size(); ++i) {
    const double trips = std::max(1.0, nest.loops[mapping.axes[i]].trips);
    // A warp or two along x leaves the rest of the block to share data along y.
    const double wanted =
        std::min(trips, i == 0 && mapping.axes.size() > 1 ? gpu.sm.warp * mapping.per_thread
                                                          : std::max(1.0, std::floor(room)));
    const double stated = i < given.size() ? given[i] : 1;
    const double extent = given.empty() ? trips / std::ceil(trips / wanted) : stated;
    mapping.block_extents.push_back(extent);
    mapping.block_threads *= extent;
    mapping.blocks *= given.empty() ? std::ceil(trips / wanted) : std::ceil(trips / extent);
    room /= extent;
  }
  mapping.block_threads = std::max(1.0, mapping.block_threads / mapping.per_thread);
}

/// Source: the occupancy calculator of the CUDA Toolkit. Registers are given out to warps in 256s.
void find_occupancy(Mapping& mapping, const Statement& hottest, const Gpu& gpu) {
  const GpuLaunch& launch = mapping.nest.launch;
  const double warps = std::ceil(mapping.block_threads / gpu.sm.warp);
  // Addresses and a value for each access in flight, as far as a compiler lets that grow.
  const double usual_registers = std::min(16 + static_cast<double>(hottest.accesses.size()) *
                                                   (size_of(mapping.nest.precision) / Bytes{4}),
                                          gpu.sm.registers / (2 * warps * gpu.sm.warp));
  const double per_warp =
      std::ceil(launch.registers.value_or(usual_registers) * gpu.sm.warp / 256) * 256;
  const std::array<std::pair<double, std::string_view>, 4> limits{
      {{std::floor(gpu.sm.threads / (warps * gpu.sm.warp)), "threads"},
       {gpu.sm.blocks, "blocks"},
       {std::floor(gpu.sm.registers / (per_warp * warps)), "registers"},
       {std::floor(gpu.sm.shared_memory.value() / launch.shared_memory), "shared memory"}}};
  std::tie(mapping.resident, mapping.limiter) =
      std::ranges::min(limits, {}, [](const auto& limit) { return limit.first; });
  if (mapping.resident < 1 || mapping.block_threads > largest_block) {
    refuse(
        "a block of {} threads with {} of shared memory cannot start on {}, for lack of {}; make "
        "it smaller",
        mapping.block_threads, to_text(launch.shared_memory), gpu.name,
        mapping.resident < 1 ? mapping.limiter : "threads");
  }
}

/// A thread keeps an element in a register while its own loops stay on it, so that access moves to
/// a statement outside those loops.
std::vector<Statement> with_registers(const Mapping& mapping) {
  std::vector<Statement> statements;
  for (const Statement& statement : mapping.nest.statements) {
    const std::size_t inside = statements.size();
    statements.push_back({.loops = statement.loops});
    for (const Access& access : statement.accesses) {
      std::size_t depth = statement.loops.size();
      while (access.pattern == Pattern::affine && access.mode != AccessMode::atomic &&
             depth > mapping.outer_depth && access.strides[depth - 1] == 0 &&
             !std::ranges::contains(mapping.axes, statement.loops[depth - 1]))
        --depth;
      if (depth == statement.loops.size()) {
        statements[inside].accesses.push_back(access);
      } else {
        statements.push_back({statement.loops, {access}});
        statements.back().loops.resize(depth);
      }
    }
  }
  return statements;
}

}  // namespace

double Mapping::occupancy(const Gpu& gpu) const {
  return std::min(resident, std::ceil(blocks / gpu.sm.count)) *
         std::ceil(block_threads / gpu.sm.warp) * gpu.sm.warp / gpu.sm.threads;
}

double Mapping::padding() const {
  double ratio = blocks;
  for (std::size_t i = 0; i < axes.size(); ++i)
    ratio *= block_extents[i] / std::max(1.0, nest.loops[axes[i]].trips);
  return ratio;
}

std::vector<Mapping> map_to_gpu(const LoopKernel& kernel, const Gpu& gpu) {
  std::vector<Mapping> mappings;
  std::vector<std::pair<std::size_t, std::size_t>> launches;
  for (const Statement& statement : kernel.statements) {
    if (executions(kernel, statement) <= 0) continue;
    const auto launch = launch_of(kernel, statement);
    const std::size_t root = launch.first;
    const auto position =
        static_cast<std::size_t>(std::ranges::find(launches, launch) - launches.begin());
    if (position == launches.size()) {
      launches.push_back(launch);
      mappings.push_back(
          {.nest = {kernel.precision, kernel.loops, {}, kernel.array_sizes, kernel.launch},
           .outer_depth = root == no_loop ? 0 : statement.depth_of(root)});
    }
    mappings[position].nest.statements.push_back(statement);
  }
  for (Mapping& mapping : mappings) {
    const Statement& hottest = *std::ranges::max_element(
        mapping.nest.statements, {}, [&](const Statement& s) { return executions(kernel, s); });
    for (std::size_t depth = 0; depth < mapping.outer_depth; ++depth)
      mapping.launches *= kernel.loops[hottest.loops[depth]].trips;
    choose_axes(mapping, hottest, !kernel.launch.block.empty());
    copy_scratch_arrays(mapping, kernel);
    choose_block(mapping, hottest, gpu);
    find_occupancy(mapping, hottest, gpu);
  }
  return mappings;
}

std::optional<Mapping> with_coalesced_layout(Mapping mapping) {
  bool changed = false;
  for (Statement& statement : mapping.nest.statements) {
    const std::size_t x = mapping.axes.empty() ? no_loop : statement.depth_of(mapping.axes[0]);
    for (Access& access : statement.accesses) {
      if (x >= access.strides.size() || access.pattern != Pattern::affine ||
          std::abs(access.strides[x]) <= access.element.si())
        continue;
      changed = true;
      std::swap(access.strides[x], *std::ranges::min_element(access.strides, {}, [](double stride) {
                  return stride == 0 ? HUGE_VAL : std::abs(stride);
                }));
      const double fields = std::abs(access.strides[x]) / access.element.si();
      if (fields <= 1) continue;
      for (double& stride : access.strides) stride /= fields;
      const double field =
          std::fmod(access.offset, fields * access.element.si()) / access.element.si();
      access.offset =
          (access.offset + field * (mapping.nest.array_sizes[access.array] - access.element).si()) /
          fields;
    }
  }
  return changed ? std::optional(std::move(mapping)) : std::nullopt;
}

LoopKernel side_by_side(const Mapping& mapping, const std::vector<double>& extents, bool whole) {
  const LoopKernel& nest = mapping.nest;
  LoopKernel group{nest.precision, nest.loops, {}, nest.array_sizes};
  // Each axis keeps its position for the loop over groups, and gets a new one within the group.
  const std::size_t first_inner = group.loops.size();
  for (std::size_t i = 0; i < extents.size(); ++i) {
    const double extent = std::min(extents[i], nest.loops[mapping.axes[i]].trips);
    group.loops[mapping.axes[i]].trips /= extent;
    group.loops.push_back({extent});
  }
  for (const Statement& statement : with_registers(mapping)) {
    Statement& moved = group.statements.emplace_back(Statement{.accesses = statement.accesses});
    for (Access& access : moved.accesses) access.strides.clear();
    const auto take = [&](std::size_t loop, std::size_t position, double scale) {
      const std::size_t depth = statement.depth_of(loop);
      if (depth == statement.loops.size() || group.loops[position].trips == 1) return;
      moved.loops.push_back(position);
      for (std::size_t i = 0; i < moved.accesses.size(); ++i)
        moved.accesses[i].strides.push_back(statement.accesses[i].strides[depth] * scale);
    };
    for (std::size_t depth = 0; whole && depth < mapping.outer_depth; ++depth)
      take(statement.loops[depth], statement.loops[depth], 1);
    for (std::size_t i = extents.size(); whole && i-- > 0;)
      take(mapping.axes[i], mapping.axes[i], group.loops[first_inner + i].trips);
    for (const std::size_t loop : std::span(statement.loops).subspan(mapping.outer_depth)) {
      if (!std::ranges::contains(mapping.axes, loop)) take(loop, loop, 1);
    }
    for (std::size_t i = extents.size(); i-- > 0;) take(mapping.axes[i], first_inner + i, 1);
  }
  return group;
}

}  // namespace hetcast
