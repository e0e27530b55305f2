#include "tests/fuzz/parsers.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cmath>

#include "formats/cases_file.hpp"
#include "formats/catalogue.hpp"
#include "formats/hpl_output.hpp"
#include "formats/import/assembly.hpp"
#include "formats/json_output.hpp"
#include "formats/machine_file.hpp"
#include "formats/matrix_market.hpp"
#include "formats/topology_text.hpp"
#include "formats/workload_file.hpp"
#include "formats/yaml.hpp"
#include "model/quantity_text.hpp"
#include "model/sweep.hpp"
#include "predict/prediction.hpp"

namespace hetcast::test {
namespace {

/// The path of a file in memory that holds `text` until the next call.
std::string as_file(std::string_view text) {
  static const int file = ::memfd_create("input", 0);
  expects(
      ::ftruncate(file, 0) == 0 && ::pwrite(file, text.data(), text.size(), 0) == std::ssize(text),
      "a file in memory can be written");
  return fmt::format("/proc/self/fd/{}", file);
}

/// Goes on to the node that the findings make, since that trusts them.
void exercise_importer(std::string_view text) {
  if (!read_hpl_output(text, "f").empty()) return;
  const Findings findings = read_findings(text, "f");
  if (!findings.wiring || findings.gpus > 256) return;
  static const Machine host =
      read_machine(find_document("tianhe-1a", {Shelf::machines}, "machine"));
  NodeType node = host.nodes[0];
  node.gpus.assign(findings.gpus, host.nodes[0].gpus[0]);
  node.cpu.sockets = findings.wiring->sockets;
  Assumptions assumed;
  apply_datasheet(node.cpu, findings.wiring->cpu, {}, assumed);
  apply_wiring(node, *findings.wiring, 0, assumed);
}

void exercise_workload(std::string_view text) {
  static const auto machine = std::make_shared<const Machine>(
      read_machine(find_document("tianhe-1a", {Shelf::machines}, "machine")));
  const Node document = parse_yaml(text, "w.yaml");
  if (document.find("machine") != nullptr)
    return static_cast<void>(to_json(read_machine(document)));
  const Workload workload = read_workload(document);
  const Target target = place(
      machine, {.on = text.size() % 2 == 0 ? Device::cpu : Device::gpu, .nodes = 4}, workload);
  const Forecast answer = forecast({workload, Arguments(workload.parameters.size()), target});
  expects(answer.time > Seconds{} && std::isfinite(answer.high.si()), "a time is finite");
}

}  // namespace

void exercise(Parser parser, std::string_view text) {
  switch (parser) {
    case Parser::quantity:
      if (text.contains(':')) return static_cast<void>(expand_range(text, 1000));
      return expects(std::isfinite(parse_quantity(text, static_cast<Dimension>(text.size() % 6))),
                     "a quantity is finite");
    case Parser::importer:
      return exercise_importer(text);
    case Parser::matrix:
      if (!text.contains('%')) return static_cast<void>(read_traffic_matrix(as_file(text), 4));
      return static_cast<void>(read_matrix_structure(as_file(text)));
    case Parser::topology:
      // A slash could name any file.
      if (text.contains('\n') || text.contains('/'))
        return static_cast<void>(read_topology(as_file(text)));
      return static_cast<void>(read_topology(std::string(text)));
    case Parser::cases:
      return static_cast<void>(parse_cases(text, "c.csv"));
    case Parser::workload:
      return exercise_workload(text);
  }
}

}  // namespace hetcast::test

/// For libFuzzer; scripts/fuzz names the parser in the environment.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using hetcast::test::Parser;
  static const auto parser = hetcast::parse_enum<Parser>(std::getenv("HETCAST_PARSER"), "parser");
  try {
    hetcast::test::exercise(parser, {data, size});
  } catch (const hetcast::InputError&) {
    return 0;
  }
  return 0;
}
