#include "report/wiring_text.hpp"

#include <algorithm>
#include <map>

#include "model/node/sharing.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/wiring_tree.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_in_a_matrix = 16;

std::string rate_of(const Link& link) {
  return fmt::format("{} {}{}", name_of(link.kind), to_text(link.bandwidth.value()),
                     link.bandwidth.origin == Origin::assumed ? " (assumed)" : "");
}

void add_children(Table& table, WiringTree& tree, const std::string& parent,
                  const std::string& indent) {
  const auto& children = tree.children[parent];
  for (const auto& [name, link] : children) {
    table.add({fmt::format("{}+- {}", indent, name), rate_of(*link)});
    add_children(table, tree, name, indent + (link == children.back().second ? "   " : "|  "));
  }
}

std::string tree_text(const NodeType& node) {
  WiringTree tree = wiring_tree(node);
  Table table("ll");
  for (const std::string& socket : tree.sockets) {
    table.add({socket, ""});
    add_children(table, tree, socket, "");
  }
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> groups;
  for (const Link* link : tree.other_links)
    groups[{link->from, rate_of(*link)}].push_back(link->to);
  for (const auto& [start, ends] : groups)
    table.add({start.first, fmt::format("{} to {}", start.second, join(ends, ", "))});
  return table.text();
}

std::string peer_matrices(const NodeType& node) {
  const std::size_t gpus = std::min(most_in_a_matrix, node.gpus.size());
  const auto peers = peer_matrix(node);
  std::string text;
  for (const bool bandwidth : {true, false}) {
    Table table("l" + std::string(gpus, 'r'));
    std::vector<std::string> row{bandwidth ? "Peer GB/s" : "Peer us"};
    for (std::size_t to = 0; to < gpus; ++to) row.push_back(std::to_string(to));
    table.add(row);
    for (std::size_t from = 0; from < gpus; ++from) {
      row = {gpu_name(from)};
      for (const std::optional<PeerCopy>& copy : std::span(peers[from]).first(gpus)) {
        row.push_back(!copy ? "-"
                            : fmt::format("{:.1f}{}",
                                          bandwidth ? copy->bandwidth / gigabyte_per_second
                                                    : copy->latency / microsecond,
                                          copy->staged ? "*" : ""));
      }
      table.add(row);
    }
    text += "\n" + table.text();
  }
  return !text.contains('*') ? text : text + "* staged in the host's memory\n";
}

}  // namespace

std::string describe_wiring(const NodeType& node) {
  if (node.links.empty()) return {};
  return tree_text(node) + (node.gpus.size() > 1 ? peer_matrices(node) : "");
}

}  // namespace hetcast
