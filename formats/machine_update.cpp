#include "formats/machine_update.hpp"

#include "formats/field_writer.hpp"
#include "formats/files.hpp"
#include "formats/machine_file.hpp"
#include "formats/machine_writer.hpp"
#include "formats/yaml.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

std::size_t node_of(const Machine& machine, const std::string& host,
                    const std::filesystem::path& file) {
  for (std::size_t i = 0; i < machine.nodes.size(); ++i) {
    if (machine.nodes.size() == 1 || machine.nodes[i].calibration.host == host) return i;
  }
  refuse(
      "\"{}\" has several node types; mark the one that this host is with \"calibration: {{host: "
      "{}}}\"",
      file.string(), host);
}

Machine store(const Node& document, const StoredMachine& earlier) {
  const std::string text = write_yaml(document, earlier.text);
  // Reading it back first means that a file which cannot be opened is never stored.
  Machine machine = read_machine(parse_yaml(text, earlier.file.string()));
  replace_file(earlier.file, text);
  return machine;
}

}  // namespace

StoredMachine open_to_replace(const std::filesystem::path& file) {
  StoredMachine earlier{file};
  try {
    if (std::error_code unreadable; std::filesystem::exists(file, unreadable)) {
      if (!std::filesystem::is_regular_file(file)) refuse("it is not a plain file");
      earlier.text = read_text(file, largest_yaml_file);
    }
    if (!trim(earlier.text).empty()) {
      earlier.document = parse_yaml(earlier.text, file.string());
      earlier.machine = read_machine(earlier.document);
    }
  } catch (const InputError& error) {
    refuse(
        "\"{}\" is not a machine file that can be updated, and is left as it is; mend it, or "
        "choose another with -o ({})",
        file.string(), error.what());
  }
  check_writable(file);
  return earlier;
}

void replace_machine_file(const StoredMachine& earlier, const Machine& machine,
                          const std::string& writer) {
  store(write_machine(machine, writer), earlier);
}

std::optional<NodeType> node_to_update(const std::filesystem::path& file, const std::string& host) {
  const std::optional<Machine> machine = open_to_replace(file).machine;
  if (!machine) return std::nullopt;
  return machine->nodes[node_of(*machine, host, file)];
}

Machine update_machine_file(const std::filesystem::path& file, const CalibrationRecord& record,
                            const MachineChange& change) {
  const StoredMachine earlier = open_to_replace(file);
  Node document = earlier.machine
                      ? earlier.document
                      : machine_document(record.host, "hetcast calibrate", {Node::map()});
  std::size_t position = 0;
  if (earlier.machine) {
    position = node_of(*earlier.machine, record.host, file);
    const CalibrationRecord& before = earlier.machine->nodes[position].calibration;
    if (record.busy && !before.date.empty() && !before.busy) {
      fail(
          "the host was too busy to trust this calibration ({}), so the earlier one in \"{}\" "
          "stays; try again when it is quiet, or choose another file with -o",
          record.conditions, file.string());
    }
  }
  Node& nodes = document["nodes"];
  Node& node = nodes.kind == Node::Kind::list ? nodes.children[position] : nodes;
  node.flow = nodes.flow = document.flow = false;
  node.set("calibration", write_fields(record));
  change(node, document, earlier.machine ? earlier.machine->network : std::nullopt);
  return store(document, earlier);
}

void replace_cpu(Node& node, const Cpu& cpu) {
  Node section = write_fields(cpu);
  if (const Node* earlier = node.find("cpu")) {
    if (const Node* width = earlier->find("compiled_vector_bits");
        width != nullptr && earlier->find("name") != nullptr &&
        earlier->find("name")->scalar == cpu.name) {
      section.set("compiled_vector_bits", *width);
    }
    if (const Node* blas = earlier->find("blas");
        blas != nullptr && section.find("blas") == nullptr)
      section.set("blas", *blas);
  }
  node.set("cpu", std::move(section));
}

}  // namespace hetcast
