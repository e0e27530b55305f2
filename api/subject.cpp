#include "api/subject.hpp"

#include <algorithm>

#include "calibrate/helper_process.hpp"
#include "calibrate/helper_protocol.hpp"
#include "formats/files.hpp"
#include "formats/machine_keys.hpp"
#include "formats/workload_file.hpp"
#include "formats/yaml.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

/// The error that analysis adds to the laws' own; see docs/accuracy.md.
constexpr double source_spread = 0.22;

/// A request travels as one argument of a program, which Linux limits to 128 KiB.
constexpr std::size_t most_request_bytes = 60'000;

bool has_parallel_loop(const Node& node) {
  return node.key == "parallel" || std::ranges::any_of(node.children, has_parallel_loop);
}

Subject read_variant(Node variant) {
  if (const Node* refusal = variant.find("refusal")) return {.failure = refusal->scalar};
  Subject subject{.as_written = std::move(variant["as_written"]),
                  .ported = std::move(variant["ported"]),
                  .from_source = true,
                  .assumptions = texts_of(variant.find("assumptions")),
                  .ladder = std::move(variant["ladder"].children)};
  for (const Node& entry : variant["nests"].children) {
    Keys keys(entry);
    PortedNest& nest =
        subject.nests.emplace_back(PortedNest{keys.text("name"), keys.flag("parallel")});
    for (const Node& loop : keys.required("loops").children) {
      Keys verdict(loop);
      nest.loops.push_back({verdict.text("place"), parse_count(verdict.text("depth"), 0),
                            parse_enum<Parallelism>(verdict.text("kind"), "kind of loop"),
                            verdict.text("reason")});
    }
  }
  return subject;
}

}  // namespace

Workload Subject::read(const Node& document) const {
  Workload workload = read_workload(document);
  if (from_source) workload.spread = source_spread;
  return workload;
}

const Node& Subject::document_for(Target& target, const PlacementOptions& asked) const {
  if (!failure.empty()) refuse("{}", failure);
  if (!from_source || target.placement.on != Device::cpu) return ported;
  if (has_parallel_loop(as_written)) return as_written;
  if (asked.threads > 1) return ported;
  target.placement.threads = 1;
  for (Target& other : target.others) other.placement.threads = 1;
  return as_written;
}

std::vector<Subject> analyse(const SourceRequest& request) {
  std::map<std::vector<std::string>, Subject> distinct;
  for (const std::vector<std::string>& variant : request.variants) distinct.try_emplace(variant);
  for (auto next = distinct.begin(); next != distinct.end();) {
    SourceRequest part{request.code, {}, request.ladder};
    std::size_t bytes = 0;
    for (auto entry = next; entry != distinct.end() && bytes < most_request_bytes; ++entry)
      bytes += join(part.variants.emplace_back(entry->first), "   ").size() + 5;
    Node message = new_message();
    write_request(part, message);
    Node answer = ask(source_reader, message);
    expects(answer["variants"].children.size() == part.variants.size(), "each variant is answered");
    for (Node& variant : answer["variants"].children)
      (next++)->second = read_variant(std::move(variant));
  }
  std::vector<Subject> subjects;
  for (const std::vector<std::string>& variant : request.variants)
    subjects.push_back(distinct.at(variant));
  return subjects;
}

void emit_workload(const Node& document, const std::filesystem::path& file) {
  if (std::error_code unreadable; std::filesystem::file_size(file, unreadable) > 0 && !unreadable) {
    try {
      static_cast<void>(read_workload(read_yaml(file)));
    } catch (const InputError& error) {
      refuse("\"{}\" is not a plain workload file, and is left as it is; choose another ({})",
             file.string(), error.what());
    }
  }
  Node in_blocks = document;
  const auto unfold = [](const auto& self, Node& node) -> void {
    for (Node& child : node.children) self(self, child);
    node.flow = node.key != "reads" && node.key != "writes" &&
                std::ranges::all_of(node.children, [](const Node& child) {
                  return child.children.empty() || child.key == "shape";
                });
  };
  unfold(unfold, in_blocks);
  check_writable(file);
  replace_file(file, write_yaml(in_blocks));
}

Prediction explain_on(const Problem& problem, Machine& machine,
                      const std::vector<std::string>& assumptions) {
  std::vector<MachineKey> keys;
  Prediction prediction = explain(problem, [&](const Provenance* parameter) {
    if (keys.empty()) keys = machine_keys(machine);
    const auto key = std::ranges::find(keys, parameter, &MachineKey::provenance);
    expects(key != keys.end(), "an assumed parameter belongs to the machine");
    return key->name();
  });
  prediction.assumptions.insert_range(prediction.assumptions.begin(), assumptions);
  return prediction;
}

}  // namespace hetcast
