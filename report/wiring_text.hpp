#pragma once

#include <string>

#include "model/machine/machine.hpp"

namespace hetcast {

/// Each socket's tree of links, the links that no tree holds, and the matrices of copies between
/// GPUs. Empty for a node without links.
[[nodiscard]] std::string describe_wiring(const NodeType& node);

}  // namespace hetcast
