#pragma once

#include <vector>

#include "model/machine/cpu.hpp"

namespace hetcast {

/// A working set well inside one level, and the load bandwidth there.
struct Plateau {
  Bytes working_set;
  ByteRate bandwidth;
};

/// The share of a sweep that misses a cache of `size`, from where each point of `sweep` lies
/// between the times per byte `inside` it and `beyond` it.
[[nodiscard]] Series miss_curve(const Curve<Bytes, ByteRate>& sweep, Bytes size, Plateau inside,
                                Plateau beyond);

/// The bandwidth of `sweep` over that of `plateau`, from the working set `first` up to the plateau,
/// and past it for as long as the sweep gets faster still.
[[nodiscard]] Series speed_curve(const Curve<Bytes, ByteRate>& sweep, Bytes size, Bytes first,
                                 Plateau plateau);

/// The median of `sweep` at `working_set` and a little to each side.
[[nodiscard]] ByteRate smoothed(const Curve<Bytes, ByteRate>& sweep, Bytes working_set);

/// The working sets, at most three, after which the bandwidth of `sweep` falls to a new plateau.
[[nodiscard]] std::vector<Bytes> find_cache_sizes(const Curve<Bytes, ByteRate>& sweep);

/// The overlap that explains why work of `a` and of `b` took `both` when done together.
[[nodiscard]] double fit_overlap(Seconds a, Seconds b, Seconds both);

/// From `first` to `last`, evenly in the logarithm, with about `per_octave` to each doubling.
[[nodiscard]] std::vector<Bytes> ladder(Bytes first, Bytes last, double per_octave);

/// 1, 2, 4, 8, 32, 128, ..., all cores, and all hardware threads.
[[nodiscard]] std::vector<int> thread_counts(int cores, int hardware_threads);

}  // namespace hetcast
