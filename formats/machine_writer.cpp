#include "formats/machine_writer.hpp"

#include <algorithm>

#include "formats/field_writer.hpp"
#include "formats/link_costs.hpp"
#include "formats/yaml.hpp"

namespace hetcast {
namespace {

Node list_of(std::vector<Node> items) {
  return {.kind = Node::Kind::list, .children = std::move(items)};
}

/// Adds `value`, unless there is nothing in it.
void add(Node& map, std::string_view key, Node value) {
  if (!value.scalar.empty() || !value.children.empty()) map.set(key, std::move(value));
}

Node with_fields(Node map, const Node& fields) {
  map.children.insert(map.children.end(), fields.children.begin(), fields.children.end());
  return map;
}

Node write_link(const Link& link) {
  Node ends = Node::map();
  ends.set("from", Node::of(link.from));
  ends.set("to", Node::of(link.to));
  ends.set("kind", Node::of(std::string(name_of(link.kind))));
  return with_fields(ends, write_fields(link));
}

Node write_node(NodeType node) {
  forget_usual_link_costs(node);
  Node map = Node::map();
  add(map, "name", Node::of(node.name));
  if (node.count) map.set("count", Node::of(std::to_string(*node.count)));
  add(map, "calibration", write_fields(node.calibration));
  map.set("cpu", write_fields(node.cpu));
  add(map, "gpus", write_gpus(node.gpus));
  write_wiring(node, map);
  add(map, "copies", write_fields(node.copies));
  add(map, "nccl", write_fields(node.nccl));
  add(map, "transfers", write_fields(node.transfers));
  map.set("shared_memory", write_fields(node.shared_memory));
  return with_fields(map, write_described([&](Fields& fields) { fields("jitter", node.jitter); }));
}

}  // namespace

Node machine_document(const std::string& name, const std::string& writer, std::vector<Node> nodes) {
  Node document = Node::map();
  document.set("format", Node::of(std::to_string(format_version)));
  document.set("machine", Node::of(name));
  document.set("written_by", Node::of(writer));
  document.set("nodes", list_of(std::move(nodes)));
  document.set("complete", Node::of("true"));
  return document;
}

void write_wiring(const NodeType& node, Node& map) {
  if (node.nics > 0) map.set("nics", Node::of(std::to_string(node.nics)));
  std::vector<Node> switches(node.switches.size());
  std::ranges::transform(node.switches, switches.begin(), Node::of);
  add(map, "switches", list_of(switches));
  std::vector<Node> links(node.links.size());
  std::ranges::transform(node.links, links.begin(), write_link);
  add(map, "links", list_of(links));
  if (node.peer_access != PeerAccess::all)
    map.set("peer_access", Node::of(std::string(name_of(node.peer_access))));
}

Node write_gpus(std::span<const Gpu> gpus) {
  std::vector<Node> entries;
  Node previous;
  int count = 0;
  for (const Gpu& gpu : gpus) {
    Node entry = write_fields(gpu);
    if (entry != previous) {
      previous = entry;
      count = 0;
      entries.push_back(std::move(entry));
    }
    if (++count > 1) entries.back().set("count", Node::of(std::to_string(count)));
  }
  return list_of(std::move(entries));
}

void set_network(Node& document, const Network& network) {
  Node names = Node::map();
  add(names, "name", Node::of(network.name));
  add(names, "description", Node::of(network.description));
  document.set("network", with_fields(names, write_fields(network)));
  std::ranges::stable_partition(document.children,
                                [](const Node& entry) { return entry.key != "complete"; });
}

Node write_machine(const Machine& machine, const std::string& writer) {
  std::vector<Node> nodes(machine.nodes.size());
  std::ranges::transform(machine.nodes, nodes.begin(), write_node);
  Node document = machine_document(machine.name, writer, std::move(nodes));
  const Node last_line = document.children.back();
  document.children.pop_back();
  add(document, "description", Node::of(machine.description));
  document.children.push_back(last_line);
  if (machine.network) set_network(document, *machine.network);
  return document;
}

}  // namespace hetcast
