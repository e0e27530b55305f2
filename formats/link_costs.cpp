#include "formats/link_costs.hpp"

#include "formats/machine_keys.hpp"
#include "model/machine/node_assumptions.hpp"

namespace hetcast {
namespace {

template <class Action>
void with_usual(NodeType& node, const Action& action) {
  NodeType usual{.copies = usual_copy_costs(), .nccl = usual_nccl_costs()};
  const std::vector<MachineKey> own_keys = link_cost_keys(node);
  const std::vector<MachineKey> usual_keys = link_cost_keys(usual);
  for (std::size_t i = 0; i < own_keys.size(); ++i)
    action(*own_keys[i].figure, *usual_keys[i].figure);
}

}  // namespace

void assume_link_costs(NodeType& node) {
  with_usual(node, [](Figure& own, const Figure& usual) {
    if (!own.known()) own = usual;
  });
}

void forget_usual_link_costs(NodeType& node) {
  with_usual(node, [](Figure& own, const Figure& usual) {
    if (own.si == usual.si && own.origin == usual.origin) own = {};
  });
}

}  // namespace hetcast
