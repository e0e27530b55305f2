#pragma once

#include <map>

#include "model/machine/machine.hpp"

namespace hetcast {

/// Each part of a node hangs where it is nearest to a socket. Nothing hangs from a GPU.
struct WiringTree {
  std::vector<std::string> sockets;
  std::map<std::string, std::vector<std::pair<std::string, const Link*>>> children;
  std::vector<const Link*> other_links;
};

[[nodiscard]] WiringTree wiring_tree(const NodeType& node);

}  // namespace hetcast
