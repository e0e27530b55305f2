#include "api/resolve.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "formats/catalogue.hpp"
#include "formats/gpu_file.hpp"
#include "formats/machine_file.hpp"
#include "formats/machine_keys.hpp"
#include "formats/matrix_market.hpp"
#include "formats/topology_text.hpp"
#include "formats/workload_file.hpp"
#include "formats/yaml.hpp"
#include "model/node/wiring.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): hetcast never sets any
  return value != nullptr ? value : "";
}

bool has_kernels(std::span<const Step> steps) {
  return std::ranges::any_of(steps, [](const Step& step) {
    return std::holds_alternative<KernelStep>(step.action) || has_kernels(step.inner());
  });
}

Node find_machine(const std::string& name) {
  if (!name.empty()) return find_document(name, {Shelf::machines, Shelf::gpus}, "machine");
  const std::filesystem::path file = default_machine_file();
  if (std::error_code unreadable; !std::filesystem::exists(file, unreadable)) {
    refuse(
        "this host is not calibrated (there is no \"{}\"); run \"hetcast calibrate --quick\", or "
        "name a machine, as in -m h100-sxm",
        file.string());
  }
  return read_yaml(file);
}

}  // namespace

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::filesystem::path default_machine_file() {
  std::filesystem::path folder = environment("XDG_CONFIG_HOME");
  if (folder.empty()) {
    if (environment("HOME").empty())
      refuse("HOME is not set, so there is no default machine file; name one with -m or -o");
    folder = std::filesystem::path(environment("HOME")) / ".config";
  }
  return folder / "hetcast" / (host_name() + ".yaml");
}

void set_option(TargetOptions& options, std::string_view name, const std::string& value) {
  PlacementOptions& placement = options.placement;
  located(std::string(name), [&] {
    if (value.empty()) refuse("the value \"\" is empty; give one, or leave the option out");
    if (name == "machine") options.machine = value;
    if (name == "gpu") options.gpu = value;
    if (name == "network") options.network = value;
    if (name == "topology") options.topology = value;
    if (name == "placement")
      placement.scattered = choose(value, spellings("packed", "scattered"), "placement") == 1;
    if (name == "set") options.settings.push_back(value);
    if (name == "on") {
      const std::size_t where = choose(value, spellings("cpu", "gpu", "hybrid"), "device");
      placement.on = where == 0 ? Device::cpu : Device::gpu;
      placement.hybrid = where == 2;
    }
    if (name == "threads") placement.threads = parse_count(value);
    if (name == "gpus") placement.gpus = parse_count(value);
    if (name == "nodes") placement.nodes = parse_count(value);
    if (name == "ranks") placement.ranks = parse_count(value);
  });
}

Machine load_machine(const TargetOptions& options) {
  const Node document = find_machine(options.machine);
  const bool lone_gpu = document.find("gpu") != nullptr && document.find("machine") == nullptr;
  Machine machine = read_machine(lone_gpu ? find_machine("typical-host") : document);
  const auto install = [&](const Node& gpu) {
    for (NodeType& node : machine.nodes)
      install_gpu(node, read_gpu(gpu), options.placement.gpus.value_or(1));
  };
  if (!options.gpu.empty()) {
    install(find_document(options.gpu, {Shelf::gpus}, "GPU"));
  } else if (lone_gpu) {
    install(document);
  }
  if (lone_gpu) machine.name = machine.nodes.front().gpus.front().name + " in a typical host";
  if (!options.network.empty())
    machine.network = read_network(find_document(options.network, {Shelf::networks}, "network"));
  if (!options.topology.empty()) {
    if (!machine.network)
      refuse("\"--topology {}\" needs a network, and {} names none; add one with --network NAME",
             options.topology, machine.name);
    machine.network->topology = options.topology;
  }
  if (machine.network && !machine.network->topology.empty())
    machine.network->layout = read_topology(machine.network->topology);
  for (const std::string& setting : options.settings) apply_setting(machine, setting);
  return machine;
}

std::string machine_identity(const TargetOptions& options) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", options.machine, options.gpu, options.network,
                     options.topology, options.placement.gpus.value_or(1),
                     join(options.settings, "\n"));
}

Workload load_workload(const std::string& name) {
  return read_workload(find_document(name, {Shelf::workloads}, "workload"));
}

std::pair<std::string, std::string> split_definition(std::string_view definition) {
  const std::size_t equals = definition.find('=');
  if (equals == std::string_view::npos)
    refuse("\"-D {}\" has no value; write -D name=value, such as -D n=1e6", definition);
  return {std::string(trim(definition.substr(0, equals))),
          std::string(trim(definition.substr(equals + 1)))};
}

bool defines_matrix(const std::vector<std::string>& definitions) {
  return std::ranges::any_of(definitions, [](const std::string& definition) {
    return split_definition(definition).first == "matrix";
  });
}

void apply_matrix(const Workload& workload, const std::map<std::string, double>& structure,
                  Arguments& arguments) {
  for (std::size_t i = 0; i < workload.parameters.size(); ++i) {
    if (const auto fact = structure.find(workload.parameters[i].name); fact != structure.end())
      arguments[i] = Expression(fact->second);
  }
}

Arguments parse_definitions(const Workload& workload, const std::vector<std::string>& definitions) {
  Arguments arguments(workload.parameters.size());
  for (const std::string& definition : definitions) {
    const auto [name, value] = split_definition(definition);
    if (name == "matrix" && workload.takes_matrix) {
      apply_matrix(workload, read_matrix_structure(value), arguments);
      continue;
    }
    const std::size_t position = parameter_position(workload, name);
    arguments[position] = parse_argument(value, workload.parameters[position]);
  }
  return arguments;
}

void forecast_both(ValidationCase& one, const Workload& workload, const Arguments& arguments,
                   const Target& target, Model model, std::vector<StepCost>* steps) {
  one.predicted = forecast({workload, arguments, target, model}, steps);
  // The roofline gives a workload of messages alone no time at all.
  one.roofline = has_kernels(workload.steps) || !workload.communicates
                     ? forecast({workload, arguments, target, Model::roofline})
                     : Forecast{};
}

}  // namespace hetcast
