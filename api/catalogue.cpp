#include "formats/catalogue.hpp"

#include <map>

#include "api/resolve.hpp"
#include "formats/gpu_file.hpp"
#include "formats/machine_file.hpp"
#include "formats/machine_keys.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

CatalogueEntry describe_workload(const std::string& name) {
  const Workload workload = load_workload(name);
  const std::vector<double> values =
      bind_values(workload, Arguments(workload.parameters.size()), 1, 1);
  CatalogueEntry entry{"workloads", name, workload.description};
  std::size_t slot = first_parameter_slot;
  for (const WorkloadParameter& parameter : workload.parameters)
    entry.parameters.push_back(parameter.name + "=" + format_value(values[slot++], parameter));
  return entry;
}

std::string describe_gpu(const Gpu& gpu) {
  return fmt::format("{}: {} f64, {} at {}", gpu.product, to_text(gpu.peak[Precision::f64].value()),
                     to_text(gpu.memory.size.value()), to_text(gpu.memory.bandwidth.value()));
}

}  // namespace

std::vector<CatalogueEntry> list(const std::string& kind) {
  constexpr auto kinds = spellings("machines", "networks", "workloads");
  const std::string_view chosen = kind.empty() ? "" : kinds.at(choose(kind, kinds, "list"));
  std::vector<CatalogueEntry> entries;
  const auto add = [&](const std::string& group, Shelf shelf, const auto& describe_document) {
    if (!chosen.empty() && chosen != group) return;
    for (const std::string& name : catalogue_names(shelf))
      entries.push_back({group, name, describe_document(find_document(name, {shelf}, group))});
  };
  add("machines", Shelf::machines,
      [](const Node& document) { return read_machine(document).description; });
  add("machines", Shelf::gpus,
      [](const Node& document) { return describe_gpu(read_gpu(document)); });
  add("networks", Shelf::networks,
      [](const Node& document) { return read_network(document).description; });
  if (chosen.empty() || chosen == "workloads") {
    for (const std::string& name : catalogue_names(Shelf::workloads))
      entries.push_back(describe_workload(name));
  }
  return entries;
}

std::vector<KeyValue> parameters_of(Machine machine) {
  const std::vector<MachineKey> keys = machine_keys(machine);
  std::map<std::string, int> uses;
  for (const MachineKey& key : keys) ++uses[key.name()];
  std::vector<KeyValue> values;
  for (const MachineKey& key : keys) {
    const Provenance* provenance = key.provenance();
    if (provenance == nullptr || !provenance->known()) continue;
    const bool alone = uses[key.name()] == 1;
    values.push_back(
        {alone ? key.name() : key.full_name(), key.value(), key.measure.dimension, *provenance});
  }
  return values;
}

}  // namespace hetcast
