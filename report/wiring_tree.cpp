#include "report/wiring_tree.hpp"

#include "model/node/links.hpp"

namespace hetcast {

WiringTree wiring_tree(const NodeType& node) {
  std::vector<std::string> queue = endpoints(node);
  queue.resize(static_cast<std::size_t>(node.cpu.sockets));
  WiringTree tree{.sockets = queue};
  for (const Link& link : node.links) tree.other_links.push_back(&link);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::string here = queue[next];
    if (is_gpu(here)) continue;
    for (const Link& link : node.links) {
      const std::string& there = link.from == here ? link.to : link.from;
      if ((link.from != here && link.to != here) || std::ranges::contains(queue, there)) continue;
      queue.push_back(there);
      tree.children[here].emplace_back(there, &link);
      std::erase(tree.other_links, &link);
    }
  }
  return tree;
}

}  // namespace hetcast
