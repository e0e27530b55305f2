#include "predict/capacity.hpp"

#include <cmath>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

void mark_used(std::span<const Step> steps, Kernels kernels, std::vector<bool>& used) {
  for (const Step& step : steps) {
    if (const auto* kernel = std::get_if<KernelStep>(&step.action)) {
      if (kernels == (kernel->host_only ? Kernels::portable : Kernels::host_only)) continue;
      for (const ArrayUse& use : kernel->uses) used[use.array] = true;
    }
    mark_used(step.inner(), kernels, used);
  }
}

struct Shortage {
  std::string_view where;
  Bytes needed;
  Bytes available;
};

std::optional<Shortage> find_shortage(const Problem& problem, const Target& target,
                                      std::span<const double> values, double gpu_share) {
  const std::vector<Bytes> sizes = array_sizes(problem.workload, values);
  const Placement& placement = target.placement;
  const NodeType& node = target.node();
  const bool on_gpu = placement.on == Device::gpu;
  const std::vector<bool> on_host =
      arrays_used(problem.workload.steps, sizes.size(), Kernels::host_only);
  const std::vector<bool> on_device =
      arrays_used(problem.workload.steps, sizes.size(), Kernels::portable);
  Shortage host{"node", {}, node.cpu.memory.size.value()};
  Shortage device{"GPU", {}, on_gpu ? node.gpus.front().memory.size.value() : Bytes{}};
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (!on_gpu || on_host[i]) host.needed += sizes[i] * placement.ranks;
    if (on_gpu && (on_device[i] || !on_host[i]))
      device.needed += gpu_share * sizes[i] * placement.ranks / placement.gpus;
    if (on_gpu && !on_host[i]) host.needed += (1 - gpu_share) * sizes[i] * placement.ranks;
  }
  for (const GlobalArray& array : problem.workload.global_arrays) {
    const Bytes on_node{array.elements(values) * array.element_bytes(values) / values[nodes_slot]};
    const double share = on_gpu ? array.on_gpu(values) : 0;
    host.needed += (1 - share) * on_node;
    if (on_gpu) device.needed += share * on_node / placement.gpus;
  }
  if (device.needed > device.available) return device;
  if (host.needed > host.available) return host;
  for (const Target& other : target.others) {
    if (const auto shortage = find_shortage(problem, other, values, gpu_share)) return shortage;
  }
  return std::nullopt;
}

/// The fewest nodes that hold the same problem: double until it fits, then bisect.
std::optional<double> nodes_needed(const Problem& problem, std::span<const double> now) {
  constexpr double most_nodes = 1e9;
  const Placement& placement = problem.target.placement;
  const Workload& workload = problem.workload;
  // Sizes given in terms of nodes stay as they are now.

  Arguments fixed = problem.arguments;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (fixed[i] || workload.parameters[i].fact)
      fixed[i] = Expression(now[first_parameter_slot + i]);
  }
  const auto fits = [&](double nodes) {
    try {
      return !find_shortage(problem, problem.target,
                            bind_values(workload, fixed, nodes, nodes * placement.ranks), 1);
    } catch (const InputError&) {
      return false;  // the workload does not allow this count
    }
  };
  double too_few = placement.nodes;
  double enough = 2 * too_few;
  while (!fits(enough)) {
    if (enough > most_nodes) return std::nullopt;
    too_few = enough;
    enough *= 2;
  }
  while (enough - too_few > 1) {
    const double middle = std::floor((too_few + enough) / 2);
    (fits(middle) ? enough : too_few) = middle;
  }
  return enough;
}

}  // namespace

std::vector<bool> arrays_used(std::span<const Step> steps, std::size_t arrays, Kernels kernels) {
  std::vector<bool> used(arrays);
  mark_used(steps, kernels, used);
  return used;
}

double share_that_fits(const Problem& problem, std::span<const double> values) {
  const auto shortage = find_shortage(problem, problem.target, values, 1);
  return shortage && shortage->where == "GPU" ? 0.999 * (shortage->available / shortage->needed)
                                              : 1;
}

void check_capacity(const Problem& problem, std::span<const double> values, double gpu_share) {
  const auto shortage = find_shortage(problem, problem.target, values, gpu_share);
  if (!shortage) return;
  const double at_least =
      std::ceil(shortage->needed / shortage->available) * problem.target.placement.nodes;
  const auto nodes =
      problem.workload.sizes == Sizes::global ? nodes_needed(problem, values) : std::nullopt;
  const std::string remedy =
      nodes
          ? fmt::format("it would need {0:.0f} nodes (--nodes {0:.0f}), or a smaller size", *nodes)
          : fmt::format("split evenly, it would need {:.0f} nodes; give each rank a smaller size",
                        at_least);
  refuse("{} does not fit in memory: it needs {} per {}, which has {}; {}", problem.workload.name,
         to_text(shortage->needed), shortage->where, to_text(shortage->available), remedy);
}

}  // namespace hetcast
