#include "calibrate/cpu/stream_probe.hpp"

#include <algorithm>
#include <random>

#include "calibrate/cpu/survey.hpp"

namespace hetcast {
namespace {

constexpr std::size_t page = 512;
constexpr std::size_t line = 8;

std::size_t arrays_of(Mix mix) {
  if (mix == Mix::triad) return 3;
  return mix == Mix::copy ? 2 : 1;
}

}  // namespace

StreamProbe stream_probe(const Arena& arena, const Team& team, const StreamKernels& kernels,
                         const StreamLayout& layout) {
  const auto shares = arena.shares(team.slots(), layout.domain);
  const std::size_t arrays = arrays_of(layout.mix);
  const std::size_t room = shares[0].size() / arrays - 3 * page;
  const std::size_t wanted =
      layout.working_set
          ? static_cast<std::size_t>(layout.working_set->si()) / sizeof(double) / arrays
          : room;
  const std::size_t length =
      std::max(stream_block, std::min(wanted, room) / stream_block * stream_block);
  const std::size_t pitch = (length / page + 2) * page;
  const StreamKernel kernel = kernels.by_mix[layout.mix];

  // Each sample lies elsewhere, since the pages that it gets decide its cache conflicts.
  const auto probe = [=, random = std::minstd_rand(length)](std::size_t passes) mutable {
    const std::size_t start = random() % ((shares[0].size() - arrays * pitch) / page + 1) * page +
                              (layout.unaligned ? 1 : 0);
    const auto arrays_for = [&](std::size_t thread) {
      // The inputs lie ahead of the output within a page, so no load waits on a store 4 KiB away.
      const auto array = [&](std::size_t i) {
        return shares[thread].data() + start + std::min(i, arrays - 1) * (pitch + 5 * line);
      };
      return StreamArrays{array(0), array(1), array(2), length};
    };
    const Timing timing = team.time(
        [&](std::size_t thread) {
          if (layout.working_set)
            kernel(arrays_for(thread), std::max(layout.warming_passes, passes / 8));
          if (layout.mix != Mix::load) arrays_for(thread).a[length - 1] = 2;
        },
        [&](std::size_t thread) { kernel(arrays_for(thread), passes); }, layout.in_own_cache);
    for (std::size_t thread = 0; thread < shares.size(); ++thread)
      check_probe(arrays_for(thread).a[length - 1] == 1, name_of(layout.mix));
    return timing;
  };
  const Bytes working_set{static_cast<double>(arrays * length * sizeof(double))};
  return {probe, working_set * team.size() * (layout.mix == Mix::update ? 2 : 1), working_set};
}

}  // namespace hetcast
