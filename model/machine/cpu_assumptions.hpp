#pragma once

#include "model/machine/machine.hpp"

namespace hetcast {

/// Gives every unknown figure the value of a typical server core, marked as assumed, so that a few
/// datasheet lines make a CPU. Needs cores and a clock for each class, and the memory's size and
/// load bandwidth; refuses without them.
void assume_missing(Cpu& cpu);

/// Messages between the ranks of one node, as a copy through memory.
[[nodiscard]] Messaging assumed_shared_memory(const Cpu& cpu);

/// Where only two ranks were timed, all together get what the memory copies, or what those two did.
void assume_crowding(Messaging& shared_memory, const Cpu& cpu);

}  // namespace hetcast
