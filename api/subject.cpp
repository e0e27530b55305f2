#include "api/subject.hpp"

#include <algorithm>

#include "api/resolve.hpp"
#include "calibrate/helper_process.hpp"
#include "calibrate/helper_protocol.hpp"
#include "formats/catalogue.hpp"
#include "formats/files.hpp"
#include "formats/machine_keys.hpp"
#include "formats/workload_file.hpp"
#include "formats/yaml.hpp"
#include "model/quantity_text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

/// The error that analysis adds to the laws' own; see docs/accuracy.md.
constexpr double source_spread = 0.22;

}  // namespace

Node analyse(const SourceRequest& request, Subject& subject) {
  Node message = new_message();
  write_request(request, message);
  Node answer = ask(source_reader, message);
  subject.from_source = true;
  for (const std::string& sentence : texts_of(answer.find("assumptions"))) {
    if (!std::ranges::contains(subject.assumptions, sentence))
      subject.assumptions.push_back(sentence);
  }
  for (const Node& entry : answer["nests"].children) {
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
  return answer;
}

Subject load_subject(const PredictRequest& request, const std::shared_ptr<const Machine>& machine,
                     bool with_ladder) {
  Subject subject;
  if (request.workload.empty()) {
    Node answer = analyse({request.code, request.definitions, with_ladder}, subject);
    subject.as_written = answer["as_written"];
    subject.ported = answer["ported"];
    subject.ladder = std::move(answer["ladder"].children);
    return subject;
  }
  subject.as_written = subject.ported =
      find_document(request.workload, {Shelf::workloads}, "workload");
  subject.definitions = request.definitions;
  expand_source_steps(subject, request, machine, with_ladder);
  return subject;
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

Prediction explain_on(const Subject& subject, const Workload& workload, const Target& target,
                      Machine& machine, Model model) {
  std::vector<MachineKey> keys;
  Prediction prediction =
      explain({workload, parse_definitions(workload, subject.definitions), target, model},
              [&](const Provenance* parameter) {
                if (keys.empty()) keys = machine_keys(machine);
                const auto key = std::ranges::find(keys, parameter, &MachineKey::provenance);
                expects(key != keys.end(), "an assumed parameter belongs to the machine");
                return key->name();
              });
  prediction.assumptions.insert(prediction.assumptions.begin(), subject.assumptions.begin(),
                                subject.assumptions.end());
  if (subject.from_source) widen(prediction.forecast, source_spread);
  return prediction;
}

}  // namespace hetcast
