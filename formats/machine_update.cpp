#include "formats/machine_update.hpp"

#include "formats/field_writer.hpp"
#include "formats/files.hpp"
#include "formats/machine_file.hpp"
#include "formats/yaml.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

struct Draft {
  std::string earlier;
  Node document = Node::map();
  std::size_t node = 0;
  bool trusted = false;
};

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

Draft open_draft(const std::filesystem::path& file, const std::string& host) {
  Draft draft;
  try {
    if (std::error_code unreadable; std::filesystem::exists(file, unreadable)) {
      if (!std::filesystem::is_regular_file(file)) refuse("it is not a plain file");
      draft.earlier = read_text(file, largest_yaml_file);
    }
    if (!trim(draft.earlier).empty()) {
      draft.document = parse_yaml(draft.earlier, file.string());
      const Machine machine = read_machine(draft.document);
      draft.node = node_of(machine, host, file);
      const CalibrationRecord& record = machine.nodes[draft.node].calibration;
      draft.trusted = !record.date.empty() && !record.busy;
      return draft;
    }
  } catch (const InputError& error) {
    refuse(
        "\"{}\" is not a machine file that can be updated, and is left as it is; mend it, or "
        "choose another with -o ({})",
        file.string(), error.what());
  }
  draft.document.set("format", Node::of(std::to_string(format_version)));
  draft.document.set("machine", Node::of(host));
  draft.document.set("written_by", Node::of("hetcast calibrate"));
  draft.document.set("nodes", {.kind = Node::Kind::list, .children = {Node::map()}});
  draft.document.set("complete", Node::of("true"));
  return draft;
}

}  // namespace

void check_updatable(const std::filesystem::path& file, const std::string& host) {
  open_draft(file, host);
  check_writable(file);
}

Machine update_machine_file(const std::filesystem::path& file, const CalibrationRecord& record,
                            const std::function<void(Node&)>& change) {
  Draft draft = open_draft(file, record.host);
  if (record.busy && draft.trusted) {
    fail(
        "the host was too busy to trust this calibration ({}), so the earlier one in \"{}\" stays; "
        "try again when it is quiet, or choose another file with -o",
        record.conditions, file.string());
  }
  Node& nodes = draft.document["nodes"];
  Node& node = nodes.kind == Node::Kind::list ? nodes.children[draft.node] : nodes;
  node.flow = nodes.flow = draft.document.flow = false;
  node.set("calibration", write_fields(record));
  change(node);
  const std::string text = write_yaml(draft.document, draft.earlier);
  // Reading it back first means that a file which cannot be opened is never stored.
  Machine machine = read_machine(parse_yaml(text, file.string()));
  replace_file(file, text);
  return machine;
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
