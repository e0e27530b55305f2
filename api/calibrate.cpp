#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "api/calibrate_gpus.hpp"
#include "api/calibrate_messages.hpp"
#include "api/resolve.hpp"
#include "api/run_helper.hpp"
#include "calibrate/cpu/blas_fit.hpp"
#include "calibrate/host_turn.hpp"
#include "formats/field_writer.hpp"
#include "formats/import/assembly.hpp"
#include "formats/machine_file.hpp"
#include "formats/machine_update.hpp"
#include "formats/machine_writer.hpp"
#include "model/node/links.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

enum class Part { cpu, gpu, network };
constexpr auto names_of(Part /*tag*/) { return spellings("cpu", "gpu", "network"); }

EnumArray<Part, bool> chosen_parts(const CalibrateRequest& request) {
  const bool all_parts = request.only.empty();
  EnumArray<Part, bool> parts{{all_parts, all_parts, all_parts && !request.launcher.empty()}};
  for (const std::string& part : request.only) parts[parse_enum<Part>(part, "part")] = true;
  if (parts[Part::network] && request.launcher.empty())
    refuse("\"--only network\" needs a launcher; add one, such as --launcher \"mpirun -n 2\"");
  if (!parts[Part::network] && !request.launcher.empty())
    refuse("--launcher measures messages, which --only leaves out; add network to its list");
  return parts;
}

/// The PCIe tree as hwloc sees it, if that holds every GPU. Timed copies add the NVLinks.
std::optional<NodeType> discover_wiring(const Cpu& cpu, const std::vector<Gpu>& gpus) {
  Node question = new_message();
  question.set("task", Node::of("wiring"));
  if (!is_installed(cpu_probe)) return std::nullopt;
  std::optional<FoundWiring> wiring =
      read_findings(Keys(ask(cpu_probe, question)).text("xml"), "hwloc's view of this host").wiring;
  std::vector<std::string> addresses(gpus.size());
  std::ranges::transform(gpus, addresses.begin(), &Gpu::pci_address);
  if (!wiring || wiring->sockets != cpu.sockets || !select_gpus(*wiring, addresses))
    return std::nullopt;
  NodeType node{.cpu = cpu, .gpus = gpus};
  Assumptions unused;
  wiring->shows_nvlinks = true;
  apply_wiring(node, *wiring, 0, unused);
  // Which copies are staged is measured.
  node.peer_access = PeerAccess::all;
  return node;
}

/// Why the GPUs cannot be calibrated, if they cannot.
std::string gpu_obstacle(std::size_t described, const std::filesystem::path& file) {
  const FoundGpus found = find_gpus();
  if (found.count == 0 || found.count >= described) return found.absent;
  return fmt::format(
      "\"{}\" describes {} GPUs, and this process sees only {}; ask the job for all, or choose "
      "another file with -o",
      file.string(), described, found.count);
}

void calibrate_blas(Cpu& cpu, bool quick, std::vector<std::string>& warnings) {
  if (!is_installed(cpu_blas)) {
    warnings.push_back(fmt::format(
        "no BLAS was measured, so gemm rests on assumed rates; install {} and build again",
        cpu_blas.needs));
    return;
  }
  const std::vector<RunCase> cases = blas_calibration_cases(cpu);
  const RunAnswer answer = run_cases(
      cpu_blas, cases, {"calibrating the BLAS", quick ? 5 : 17, (quick ? 5 : 15) * millisecond});
  cpu.blas = fit_blas(cases, answer.results);
  cpu.blas.library = answer.library;
}

Cpu calibrate_cpu(bool quick, CalibrationRecord& record, std::vector<std::string>& warnings) {
  Node question = new_message();
  question.set("quick", Node::of(quick ? "true" : "false"));
  Node answer = ask(cpu_probe, question);
  Cpu cpu = read_cpu(answer["cpu"]);
  calibrate_blas(cpu, quick, warnings);
  record.conditions = Keys(answer["calibration"]).text("conditions");
  record.busy = Keys(answer["calibration"]).flag("busy");
  if (record.busy) {
    warnings.push_back(fmt::format(
        "the host was too busy to trust these figures ({}); calibrate again when it is quiet",
        record.conditions));
  }
  if (cpu.partial) {
    warnings.push_back(
        fmt::format("this process may use only part of the node, so the file describes {} and {}",
                    counted(cpu.cores(), "core"), to_text(cpu.memory.size.value())));
  }
  return cpu;
}

/// Stands in until the CPU is calibrated, with a socket for each that the copies came from.
Cpu typical_cpu(const Transfers& transfers) {
  Cpu cpu = load_machine({.machine = "typical-host"}).nodes.front().cpu;
  for (const Transfer& pair : transfers.pairs) {
    if (is_socket(pair.from))
      cpu.sockets = std::max(cpu.sockets, std::stoi(pair.from.substr(3)) + 1);
  }
  return cpu;
}

}  // namespace

Calibration calibrate(const CalibrateRequest& request) {
  EnumArray<Part, bool> parts = chosen_parts(request);
  const HostTurn turn;
  Calibration result{.file = request.output.empty() ? default_machine_file() : request.output};
  const std::optional<NodeType> earlier = node_to_update(result.file, host_name());
  const std::span<const Gpu> earlier_gpus =
      earlier ? std::span(earlier->gpus) : std::span<const Gpu>{};
  if (const std::string obstacle =
          parts[Part::gpu] ? gpu_obstacle(earlier_gpus.size(), result.file) : "";
      !obstacle.empty()) {
    if (!parts[Part::cpu]) fail("no GPU can be calibrated: {}", obstacle);
    result.warnings.push_back("no GPU was calibrated: " + obstacle);
    parts[Part::gpu] = false;
  }

  CalibrationRecord record = earlier ? earlier->calibration : CalibrationRecord{};
  record.host = host_name();
  record.date = fmt::format("{:%F %R} UTC", fmt::gmtime(std::time(nullptr)));
  std::optional<Cpu> cpu;
  std::optional<GpuCalibration> gpus;
  // A launcher that does not work should not cost a calibration of all else first.
  std::optional<MessageCalibration> messages;
  if (parts[Part::network])
    messages = calibrate_messages(
        request.launcher, request.quick,
        parts[Part::gpu] || (!earlier_gpus.empty() && !earlier_gpus[0].uuid.empty()),
        result.warnings);
  if (parts[Part::cpu]) cpu = calibrate_cpu(request.quick, record, result.warnings);
  if (parts[Part::gpu]) gpus = calibrate_gpus(request.quick, earlier_gpus, result.warnings);
  if (!cpu && !earlier) {
    cpu = typical_cpu(gpus ? gpus->transfers : Transfers{});
    result.warnings.emplace_back(
        "the CPU in this file is an assumed one; measure it with --only cpu");
  }
  std::optional<NodeType> wired;
  if (gpus) wired = discover_wiring(cpu ? *cpu : earlier.value_or(NodeType{}).cpu, gpus->gpus);
  result.machine = update_machine_file(
      result.file, record, [&](Node& node, Node& document, const std::optional<Network>& network) {
        if (cpu) replace_cpu(node, *cpu);
        if (gpus) {
          node.set("gpus", write_gpus(gpus->gpus));
          node.set("transfers", write_fields(gpus->transfers));
        }
        if (wired && node.find("links") == nullptr) write_wiring(*wired, node);
        if (messages) store_messages(*messages, network, node, document);
      });
  return result;
}

}  // namespace hetcast
