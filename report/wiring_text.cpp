#include "report/wiring_text.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "model/node/sharing.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_in_a_matrix = 16;

std::string rate_of(const Link& link) {
  return fmt::format("{} {}{}", name_of(link.kind), to_text(link.bandwidth.value()),
                     link.bandwidth.origin == Origin::assumed ? " (assumed)" : "");
}

class WiringTree {
 public:
  explicit WiringTree(const NodeType& node) : node_(node) {
    std::vector<std::string> queue = endpoints(node);
    queue.resize(static_cast<std::size_t>(node.cpu.sockets));
    const std::vector<std::string> sockets = queue;
    // Breadth first, so that each part hangs where it is nearest to a socket.
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::string here = queue[next];
      if (is_gpu(here)) continue;
      for (const Link& link : node.links) {
        const std::string& there = link.from == here ? link.to : link.from;
        if ((link.from != here && link.to != here) || std::ranges::contains(queue, there)) continue;
        queue.push_back(there);
        children_[here].emplace_back(there, &link);
        drawn_.insert(&link);
      }
    }
    for (const std::string& socket : sockets) {
      table_.add({socket, ""});
      add_children(socket, "");
    }
    add_the_rest();
  }

  [[nodiscard]] std::string text() const { return table_.text(); }

 private:
  void add_children(const std::string& parent, const std::string& indent) {
    const auto& children = children_[parent];
    for (const auto& [name, link] : children) {
      table_.add({fmt::format("{}+- {}", indent, name), rate_of(*link)});
      add_children(name, indent + (link == children.back().second ? "   " : "|  "));
    }
  }

  void add_the_rest() {
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> groups;
    for (const Link& link : node_.links) {
      if (!drawn_.contains(&link)) groups[{link.from, rate_of(link)}].push_back(link.to);
    }
    for (const auto& [start, ends] : groups)
      table_.add({start.first, fmt::format("{} to {}", start.second, join(ends, ", "))});
  }

  const NodeType& node_;
  std::map<std::string, std::vector<std::pair<std::string, const Link*>>> children_;
  std::set<const Link*> drawn_;
  Table table_{"ll"};
};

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
  return WiringTree(node).text() + (node.gpus.size() > 1 ? peer_matrices(node) : "");
}

}  // namespace hetcast
