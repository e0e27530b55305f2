#pragma once

#include "model/machine/machine.hpp"

namespace hetcast {

/// Gives the usual value to each figure of `copies` and `nccl` that the node does not state.
void assume_link_costs(NodeType& node);

/// The reverse, so that a file holds only what is particular to its node.
void forget_usual_link_costs(NodeType& node);

}  // namespace hetcast
