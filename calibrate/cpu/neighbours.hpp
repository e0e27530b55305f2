#pragma once

#include <iosfwd>

#include "calibrate/cpu/topology.hpp"

namespace hetcast {

/// How long the CPUs of `slots` have worked for anyone, from the text of /proc/stat.
[[nodiscard]] Seconds time_at_work(std::istream& stat, const Slots& slots);

/// The same for all but this process, whose threads are pinned to them. A neighbour that leaves
/// every short sample whole still takes its part of the caches and the memory.
[[nodiscard]] Seconds time_of_neighbours(const Slots& slots);

}  // namespace hetcast
