#include "formats/machine_file.hpp"

#include <algorithm>

#include "formats/catalogue.hpp"
#include "formats/field_reader.hpp"
#include "formats/gpu_file.hpp"
#include "formats/link_costs.hpp"
#include "formats/yaml.hpp"
#include "model/machine/cpu_assumptions.hpp"
#include "model/node/links.hpp"
#include "model/node/timed_copies.hpp"
#include "model/node/wiring.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr int most_devices = 256;
constexpr std::size_t most_node_types = 100;
constexpr std::size_t most_links = 4096;

int read_count(Keys& keys, std::string_view key, int fallback, int least, int most) {
  const Node* node = keys.optional(key);
  return node != nullptr
             ? node->as([&](const std::string& text) { return parse_count(text, least, most); })
             : fallback;
}

void read_gpus(const Node& list, NodeType& node, Origin origin) {
  for (const Node* entry : list.items()) {
    Gpu gpu;
    int count = 1;
    if (entry->kind == Node::Kind::scalar) {
      gpu = read_gpu(built_in(*entry, Shelf::gpus, "GPU"));
    } else {
      Keys keys(*entry);
      count = read_count(keys, "count", 1, 1, most_devices);
      gpu = read_gpu_section(*entry, keys, origin);
    }
    if (gpu.name.empty()) gpu.name = "unnamed GPU";
    gpu.variant = node.gpus.size();
    node.gpus.insert(node.gpus.end(), static_cast<std::size_t>(count), gpu);
    if (node.gpus.size() > most_devices)
      refuse("{}: a node has at most {} GPUs; split them over nodes", entry->place(), most_devices);
  }
}

std::string check_end(const std::string& name, const std::vector<std::string>& known) {
  if (!std::ranges::contains(known, name))
    refuse("the node has no \"{}\"; {}", name, suggestion(name, known));
  return name;
}

std::string read_end(const Node& end, const std::vector<std::string>& known) {
  return end.as([&](const std::string& name) { return check_end(name, known); });
}

/// `from` and `to` may be lists, which join every pair.
void read_links(const Node& entry, NodeType& node, Origin origin) {
  Keys keys(entry);
  const Node& starts = keys.required("from");
  const Node& ends = keys.required("to");
  Link link{.latency = usual_link_latency()};
  const Origin own = read_origin(keys, origin);
  if (const int generation = read_count(keys, "generation", 0, 1, 6); generation > 0) {
    link = pcie_link("", "", generation, read_count(keys, "lanes", 16, 1, 32));
    if (own == Origin::assumed) link.bandwidth = {link.bandwidth.value(), from(own)};
  }
  if (const Node* nominal = keys.optional("nominal")) {
    link = peer_link("", "",
                     {ByteRate{nominal->as([](const std::string& text) {
                        return parse_measure(text, {Dimension::byte_rate});
                      })},
                      from(own)});
  }
  if (const Node* kind = keys.optional("kind"))
    link.kind = kind->as(
        [](const std::string& text) { return parse_enum<LinkKind>(text, "kind of link"); });
  read_fields(keys, link, origin);
  if (!link.bandwidth.known())
    refuse("{}: the link has no rate; add \"bandwidth: 25 GB/s\", or for PCIe \"generation: 4\"",
           entry.place());
  const std::vector<std::string> known = endpoints(node);
  for (const Node* start : starts.items()) {
    for (const Node* end : ends.items()) {
      link.from = read_end(*start, known);
      link.to = read_end(*end, known);
      if (link.from == link.to)
        refuse("{}: the link joins \"{}\" to itself; name two ends", entry.place(), link.from);
      if (node.links.size() == most_links)
        refuse("{}: a node has at most {} links; join devices through a switch", entry.place(),
               most_links);
      node.links.push_back(link);
    }
  }
}

void read_transfers(const Node& section, NodeType& node) {
  Keys keys(section);
  read_fields(keys, node.transfers, Origin::measured);
  const std::vector<std::string> known = endpoints(node);
  for (const Transfer& pair : node.transfers.pairs) {
    for (const std::string& end : {pair.from, pair.to})
      located(section.place(), [&] { return check_end(end, known); });
  }
}

void complete(Channel& channel, const Node& section) {
  for (Regime& regime : channel) {
    if (!regime.latency.known() || !regime.bandwidth.known())
      refuse("{}: each regime needs a \"latency\" and a \"bandwidth\"; add them", section.place());
    // Without overheads, the latency is that of the whole path.
    for (Figure* figure :
         std::initializer_list<Figure*>{&regime.from, &regime.overhead, &regime.gap}) {
      if (!figure->known()) *figure = {from(regime.latency.origin), 0};
    }
  }
  std::ranges::sort(channel, {}, [](const Regime& regime) { return regime.from.si; });
}

void complete(Messaging& messaging, const Node& section) {
  if (messaging.regimes.empty())
    refuse(
        "{}: there are no \"regimes\"; add \"regimes: [{{latency: 1 us, bandwidth: 200 Gb/s}}]\"",
        section.place());
  for (Channel* channel : {&messaging.regimes, &messaging.exchange, &messaging.device,
                           &messaging.put, &messaging.get, &messaging.accumulate})
    complete(*channel, section);
}

Network read_network_keys(const Node& section, Keys& keys, const std::string& name, Origin origin) {
  Network network;
  network.name = name.empty() ? "its own network" : name;
  network.description = keys.text("description");
  read_fields(keys, network, origin);
  complete(network, section);
  return network;
}

template <class T>
void read_section(const Node* section, T& object, Origin origin) {
  if (section == nullptr) return;
  Keys keys(*section);
  read_fields(keys, object, origin);
}

void read_switches(const Node& list, NodeType& node) {
  for (const Node* name : list.items()) {
    const std::string& text = name->text();
    if (std::ranges::contains(endpoints(node), text)) continue;
    if (is_socket(text) || is_gpu(text))
      refuse("{}: the switch \"{}\" is named like a socket or a GPU; rename it", name->place(),
             text);
    if (node.switches.size() == most_links)
      refuse("{}: a node has at most {} switches; remove some", name->place(), most_links);
    node.switches.push_back(text);
  }
}

void read_wiring(Keys& keys, NodeType& node, Origin origin) {
  node.nics = read_count(keys, "nics", 0, 0, most_devices);
  if (const Node* switches = keys.optional("switches")) read_switches(*switches, node);
  if (const Node* access = keys.optional("peer_access"))
    node.peer_access = access->as(
        [](const std::string& text) { return parse_enum<PeerAccess>(text, "peer access"); });
  read_section(keys.optional("copies"), node.copies, origin);
  read_section(keys.optional("nccl"), node.nccl, origin);
  if (const Node* transfers = keys.optional("transfers")) read_transfers(*transfers, node);
  if (const Node* links = keys.optional("links")) {
    for (const Node* entry : links->items()) read_links(*entry, node, origin);
    apply_host_copies(node);
  } else {
    wire(node);
  }
  apply_peer_copies(node);
  assume_link_costs(node);
}

Network read_network_section(const Node& section, Origin origin) {
  if (section.kind == Node::Kind::scalar)
    return read_network(built_in(section, Shelf::networks, "network"));
  Keys keys(section);
  return read_network_keys(section, keys, keys.text("name"), origin);
}

NodeType read_node(const Node& section, Origin inherited) {
  Keys keys(section);
  const Origin origin = read_origin(keys, inherited);
  NodeType node{.name = keys.text("name")};
  if (const int count = read_count(keys, "count", 0, 1, 1'000'000'000); count > 0)
    node.count = count;
  read_section(keys.optional("calibration"), node.calibration, origin);
  const Node& cpu = keys.required("cpu");
  Keys cpu_keys(cpu);
  read_fields(cpu_keys, node.cpu, origin);
  located(cpu.place(), [&] { assume_missing(node.cpu); });
  if (const Node* gpus = keys.optional("gpus")) read_gpus(*gpus, node, origin);
  read_wiring(keys, node, origin);
  FieldReader(keys, origin)("jitter", node.jitter, Range::share);
  if (const Node* channel = keys.optional("shared_memory")) {
    read_section(channel, node.shared_memory, origin);
    complete(node.shared_memory, *channel);
    assume_crowding(node.shared_memory, node.cpu);
  } else {
    node.shared_memory = assumed_shared_memory(node.cpu);
  }
  keys.finish();
  return node;
}

}  // namespace

Machine read_machine(const Node& document) {
  Keys keys(document);
  Machine machine{.name = open_document(keys, document, "machine").text(),
                  .description = keys.text("description")};
  // A file cut at the end of a line is still YAML, and assumed figures would fill the gap.
  if (const bool complete = keys.flag("complete");
      keys.optional("written_by") != nullptr && !complete) {
    refuse(
        "{}: the file lacks its last line, \"complete: true\", so it was cut short; restore it, or "
        "calibrate into a new file",
        document.place());
  }
  const Origin origin = read_origin(keys, Origin::datasheet);
  const Node& nodes = keys.required("nodes");
  if (nodes.items().size() > most_node_types)
    refuse("{}: a machine has at most {} types of node; give alike nodes a \"count\"",
           nodes.place(), most_node_types);
  for (const Node* node : nodes.items()) machine.nodes.push_back(read_node(*node, origin));
  if (machine.nodes.empty())
    refuse("{}: \"nodes\" is empty; describe at least one type of node", nodes.place());
  if (const Node* network = keys.optional("network"))
    machine.network = read_network_section(*network, origin);
  keys.finish();
  return machine;
}

Network read_network(const Node& document) {
  Keys keys(document);
  return read_network_keys(document, keys, open_document(keys, document, "network").text(),
                           Origin::datasheet);
}

Cpu read_cpu(const Node& section) {
  Keys keys(section);
  Cpu cpu;
  read_fields(keys, cpu, Origin::measured);
  return cpu;
}

}  // namespace hetcast
