#include "predict/target.hpp"

#include <algorithm>
#include <cmath>

#include "model/text.hpp"

namespace hetcast {
namespace {

/// The ports of a switch that face down, in the fat tree that a network is taken to be.
constexpr std::size_t usual_arity = 32;

void place_gpus(Placement& placement, const Machine& machine, const NodeType& node,
                const PlacementOptions& options, const Workload& workload) {
  const auto installed = static_cast<int>(node.gpus.size());
  if (installed == 0) {
    refuse("\"{}\" needs a GPU, and {} has none; add one with --gpu NAME, such as --gpu h100-sxm",
           options.on ? "--on gpu" : "--gpus", machine.name);
  }
  const int wanted =
      workload.default_ranks > 1 ? placement.ranks : workload.default_gpus.value_or(installed);
  placement.gpus = options.gpus.value_or(std::min(installed, options.ranks.value_or(wanted)));
  if (placement.gpus > installed) {
    refuse("\"--gpus {}\" is too many: a node of {} has {}; ask for fewer, or for more --nodes",
           placement.gpus, machine.name, installed);
  }
  placement.ranks = options.ranks.value_or(placement.gpus);
  if (placement.ranks % placement.gpus != 0) {
    refuse("\"--ranks {}\" cannot share {} evenly; make it a multiple of {}", placement.ranks,
           counted(placement.gpus, "GPU"), placement.gpus);
  }
  if (constexpr int most_per_gpu = 256; placement.ranks / placement.gpus > most_per_gpu)
    refuse("\"--ranks {}\" is too many; at most {} can share a GPU", placement.ranks, most_per_gpu);
}

void place_threads(Placement& placement, const Machine& machine, const Cpu& cpu,
                   const PlacementOptions& options) {
  placement.threads = options.threads.value_or(std::max(1, cpu.cores() / placement.ranks));
  if (1.0 * placement.threads * placement.ranks > cpu.hardware_threads()) {
    refuse("\"--threads {}\" with {} is too many: a node of {} has {}; ask for fewer",
           placement.threads, counted(placement.ranks, "rank"), machine.name,
           counted(cpu.hardware_threads(), "hardware thread"));
  }
}

/// The node types are filled in their order.
std::size_t types_needed(int nodes, const Machine& machine) {
  if (nodes > 1 && !machine.network) {
    refuse(
        "\"--nodes {}\" needs a network, and {} names none; add one with --network NAME, such as "
        "--network ib-hdr",
        nodes, machine.name);
  }
  double available = 0;
  for (std::size_t type = 0; type < machine.nodes.size(); ++type) {
    available += machine.nodes[type].count.value_or(nodes);
    if (available >= nodes) return type + 1;
  }
  refuse("\"--nodes {}\" is too many: {} has {}; ask for fewer, or raise \"count\"", nodes,
         machine.name, available);
}

TopologyPointer topology_for(const Network& network, int nodes) {
  if (!network.layout) {
    const auto levels =
        static_cast<std::size_t>(std::ceil(std::log(nodes) / std::log(usual_arity) - 1e-9));
    return make_fat_tree("a non-blocking fat tree", usual_arity, levels, 1.0);
  }
  if (const Topology::Facts& facts = network.layout->facts(); facts.endpoints < nodes)
    refuse(
        "\"--nodes {}\" is too many: the topology {} has {} endpoints; ask for fewer, or name a "
        "larger --topology",
        nodes, facts.name, facts.endpoints);
  return network.layout;
}

Target place_on(const std::shared_ptr<const Machine>& machine, const NodeType& node,
                const PlacementOptions& options, const Workload& workload,
                const Target* similar = nullptr) {
  const bool wants_gpu = options.gpus || !node.gpus.empty();
  const int nodes = options.nodes.value_or(1);
  Placement placement{.on = options.on.value_or(wants_gpu ? Device::gpu : Device::cpu),
                      .nodes = nodes,
                      .ranks = options.ranks.value_or((workload.default_ranks - 1) / nodes + 1)};
  placement.hybrid = options.hybrid && placement.on == Device::gpu;
  if (placement.on == Device::gpu) place_gpus(placement, *machine, node, options, workload);
  // A rank that only drives a GPU needs no core of its own.
  if (placement.on == Device::cpu || options.threads || placement.ranks <= node.cpu.cores())
    place_threads(placement, *machine, node.cpu, options);
  const std::optional<Network>& network = machine->network;
  Fabric fabric{.nodes = nodes,
                .ranks_per_node = placement.ranks,
                .node = &node,
                .network = network ? &*network : nullptr,
                .scattered = options.scattered};
  if (nodes > 1) fabric.topology = topology_for(*fabric.network, nodes);
  if (similar != nullptr && similar->placement.gpus == placement.gpus &&
      (similar->placement.nodes > 1) == (nodes > 1)) {
    std::tie(fabric.graph, fabric.gpus, fabric.nics) =
        std::tie(similar->fabric.graph, similar->fabric.gpus, similar->fabric.nics);
    return {machine, placement, std::move(fabric)};
  }
  if (!node.links.empty() || placement.on == Device::gpu)
    fabric.graph = std::make_shared<NodeGraph>(node);
  if (placement.on == Device::gpu) {
    fabric.gpus = best_connected(*fabric.graph, static_cast<std::size_t>(placement.gpus));
    if (nodes > 1) fabric.nics = choose_nics(*fabric.graph, fabric.gpus.gpus);
  }
  return {machine, placement, std::move(fabric)};
}

}  // namespace

TargetSummary Target::summary() const {
  const std::vector<std::size_t>& used = fabric.gpus.gpus;
  return {.machine = machine->name,
          .cpu = node().cpu.name,
          .gpu = used.empty() ? "" : node().gpus[used.front()].name,
          .network = placement.nodes > 1 ? fabric.network->name : "",
          .placement = placement,
          .gpu_numbers =
              !used.empty() && used.back() >= used.size() ? used : std::vector<std::size_t>{},
          .hardware = machine};
}

Target place(const std::shared_ptr<const Machine>& machine, const PlacementOptions& options,
             const Workload& workload, const Target* similar) {
  const std::size_t types = types_needed(options.nodes.value_or(1), *machine);
  Target target = place_on(machine, machine->nodes.front(), options, workload, similar);
  for (std::size_t type = 1; type < types; ++type) {
    // Every node runs as many ranks, on whatever it has.
    const NodeType& node = machine->nodes[type];
    PlacementOptions same = options;
    same.ranks = target.placement.ranks;
    if (target.placement.on == Device::cpu) same.on = Device::cpu;
    target.others.push_back(located(fmt::format("node type {} ({})", type + 1, node.name),
                                    [&] { return place_on(machine, node, same, workload); }));
  }
  return target;
}

}  // namespace hetcast
