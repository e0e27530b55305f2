#include "predict/target.hpp"

#include <algorithm>

#include "model/node/wiring.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr int most_gpus = 256;

void place_gpus(Placement& placement, const Machine& machine, const PlacementOptions& options,
                const Workload& workload) {
  const auto installed = static_cast<int>(machine.nodes.front().gpus.size());
  if (installed == 0) {
    refuse("\"{}\" needs a GPU, and {} has none; add one with --gpu NAME, such as --gpu h100-sxm",
           options.on ? "--on gpu" : "--gpus", machine.name);
  }
  placement.gpus = options.gpus.value_or(
      std::min(installed, options.ranks.value_or(workload.default_gpus.value_or(installed))));
  if (placement.gpus > installed) {
    refuse("\"--gpus {}\" is too many: a node of {} has {}; ask for fewer, or for more --nodes",
           placement.gpus, machine.name, installed);
  }
  placement.ranks = options.ranks.value_or(placement.gpus);
  if (placement.ranks % placement.gpus != 0) {
    refuse("\"--ranks {}\" cannot share {} evenly; make it a multiple of {}", placement.ranks,
           counted(placement.gpus, "GPU"), placement.gpus);
  }
}

void place_threads(Placement& placement, const Machine& machine, const PlacementOptions& options) {
  const Cpu& cpu = machine.nodes.front().cpu;
  placement.threads = options.threads.value_or(std::max(1, cpu.cores() / placement.ranks));
  if (1.0 * placement.threads * placement.ranks > cpu.hardware_threads()) {
    refuse("\"--threads {}\" with {} is too many: a node of {} has {}; ask for fewer",
           placement.threads, counted(placement.ranks, "rank"), machine.name,
           counted(cpu.hardware_threads(), "hardware thread"));
  }
}

void check_nodes(int nodes, const Machine& machine) {
  if (nodes > 1 && !machine.network) {
    refuse(
        "\"--nodes {}\" needs a network, and {} names none; add one with --network NAME, such as "
        "--network ib-hdr",
        nodes, machine.name);
  }
  const NodeType& node = machine.nodes.front();
  if (node.count && nodes > *node.count) {
    refuse(
        "\"--nodes {}\" is too many: {} has {} of its first node type; ask for fewer, or raise "
        "\"count\"",
        nodes, machine.name, *node.count);
  }
}

Fabric connect(const Machine& machine, const Placement& placement) {
  const NodeType& node = machine.nodes.front();
  Fabric fabric{.nodes = placement.nodes,
                .ranks_per_node = placement.ranks,
                .nics = std::max(1, node.nics),
                .shared_memory = &node.shared_memory,
                .network = machine.network ? &machine.network->regimes : nullptr};
  if (placement.on == Device::cpu) return fabric;
  const auto gpu_of = [&](int rank) {
    return gpu_name(static_cast<std::size_t>(rank % placement.gpus));
  };
  std::vector<Flow> uploads;
  std::vector<Flow> downloads;
  std::vector<Flow> ring;
  for (int rank = 0; rank < placement.ranks; ++rank) {
    const std::string gpu = gpu_of(rank);
    uploads.push_back({"host", gpu});
    downloads.push_back({gpu, "host"});
    ring.push_back({gpu, gpu_of(rank + 1)});
  }
  fabric.upload = slowest_route(node, uploads);
  fabric.download = slowest_route(node, downloads);
  if (placement.gpus > 1) fabric.peer = slowest_route(node, ring);
  return fabric;
}

}  // namespace

TargetSummary Target::summary() const {
  return {.machine = machine->name,
          .cpu = node().cpu.name,
          .gpu = placement.on == Device::gpu ? node().gpus.front().name : "",
          .network = placement.nodes > 1 ? machine->network.value_or(Network{}).name : "",
          .placement = placement};
}

Target place(std::shared_ptr<const Machine> machine, const PlacementOptions& options,
             const Workload& workload) {
  const bool wants_gpu = options.gpus || !machine->nodes.front().gpus.empty();
  Placement placement{.on = options.on.value_or(wants_gpu ? Device::gpu : Device::cpu),
                      .nodes = options.nodes.value_or(1),
                      .ranks = options.ranks.value_or(1)};
  check_nodes(placement.nodes, *machine);
  if (placement.on == Device::gpu) place_gpus(placement, *machine, options, workload);
  // A rank that only drives a GPU needs no core of its own.
  if (placement.on == Device::cpu || options.threads ||
      placement.ranks <= machine->nodes.front().cpu.cores())
    place_threads(placement, *machine, options);
  const Fabric fabric = connect(*machine, placement);
  return {std::move(machine), placement, fabric};
}

void install_gpu(NodeType& node, const Gpu& gpu, int count) {
  if (!node.gpus.empty()) {
    std::ranges::fill(node.gpus, gpu);
    return;
  }
  if (count > most_gpus)
    refuse("\"--gpus {}\" is too many for one node; the limit is {}", count, most_gpus);
  node.gpus.assign(static_cast<std::size_t>(count), gpu);
  const std::vector<Link> stated = node.links;
  wire(node);
  node.links.insert(node.links.begin(), stated.begin(), stated.end());
}

}  // namespace hetcast
