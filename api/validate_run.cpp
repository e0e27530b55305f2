#include <algorithm>

#include "api/resolve.hpp"
#include "api/run_helper.hpp"
#include "calibrate/cpu/validation_cases.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr int visits = 5;
constexpr Seconds visit_duration = 25 * millisecond;

std::vector<std::string> chosen_workloads(const RunRequest& request) {
  const std::vector<std::string> known = cpu_reference_workloads();
  for (const std::string& name : request.workloads) {
    if (std::ranges::count(known, name) == 0) {
      refuse("there is no real kernel for \"{}\"; {} (for your own timings, use --measured)", name,
             suggestion(name, known));
    }
  }
  return request.workloads.empty() ? known : request.workloads;
}

void check_placement(const TargetOptions& options) {
  const PlacementOptions& placement = options.placement;
  if (placement.on == Device::gpu || placement.gpus || !options.gpu.empty() ||
      placement.nodes > 1 || placement.ranks > 1) {
    refuse(
        "\"--run\" times one process on this host's CPU; drop --on gpu, --gpu, --gpus, --nodes and "
        "--ranks, or use --measured");
  }
}

/// Errors against another machine's file would say nothing of the model.
void check_same_host(const Machine& machine, std::vector<std::string>& warnings) {
  const NodeType& node = machine.nodes.front();
  const RunAnswer here =
      run_cases(cpu_loops, {}, {.task = "reading this CPU", .duration = visit_duration});
  if (here.cpu != node.cpu.name || here.cores < node.cpu.cores()) {
    refuse(
        "the machine does not match this host: \"{}\" has {} of \"{}\", and this process has {} of "
        "\"{}\"; run \"hetcast calibrate\" here",
        machine.name, counted(node.cpu.cores(), "core"), node.cpu.name, counted(here.cores, "core"),
        here.cpu);
  }
  if (node.calibration.host != host_name()) {
    warnings.push_back(
        fmt::format("host mismatch: the machine was calibrated on \"{}\", and this is \"{}\", with "
                    "the same kind of CPU",
                    node.calibration.host, host_name()));
  }
}

ValidationCase compare(const RunCase& one, const RunResult& result, const Workload& workload,
                       const std::shared_ptr<const Machine>& machine, Model model) {
  std::vector<std::string> definitions;
  for (const WorkloadParameter& parameter : workload.parameters) {
    if (one.parameters.contains(parameter.name))
      definitions.push_back(
          fmt::format("{}={:.15g}", parameter.name, one.parameters.at(parameter.name)));
  }
  definitions.push_back(fmt::format("precision={}", name_of(one.precision)));
  ValidationCase compared{
      .workload = one.workload,
      .label = fmt::format("threads={} {}", one.threads, join(definitions, " ")),
      .measured = result.call.time,
      .failure = result.failure};
  if (compared.failure.empty()) {
    forecast_both(compared, workload, parse_definitions(workload, definitions),
                  place(machine, {.on = Device::cpu, .threads = one.threads}, workload), model);
  }
  return compared;
}

}  // namespace

Validation validate_run(const RunRequest& request, const Gates& gates) {
  const std::vector<std::string> names = chosen_workloads(request);
  check_placement(request.target);
  const auto machine = std::make_shared<const Machine>(load_machine(request.target));
  const Cpu& cpu = machine->nodes.front().cpu;
  Validation validation{
      .target = fmt::format("{} ({}, {})", machine->name, cpu.name, counted(cpu.cores(), "core"))};
  check_same_host(*machine, validation.warnings);
  std::vector<int> thread_counts{request.target.placement.threads.value_or(1)};
  if (!request.target.placement.threads && cpu.cores() > 1) thread_counts.push_back(cpu.cores());

  // One run for all the cases of a helper spreads each case's visits over the longest time.
  for (const Helper* helper : {&cpu_loops, &cpu_blas}) {
    std::map<std::string, Workload> workloads;
    std::vector<RunCase> cases;
    for (const std::string& name : names) {
      if ((name == "gemm") != (helper == &cpu_blas) || workloads.contains(name)) continue;
      workloads.emplace(name, load_workload(name));
      for (const int threads : thread_counts) {
        // This refuses too many threads before the long part.
        static_cast<void>(
            place(machine, {.on = Device::cpu, .threads = threads}, workloads.at(name)));
        std::ranges::move(cpu_validation_cases(name, cpu, threads), std::back_inserter(cases));
      }
    }
    if (cases.empty()) continue;
    if (request.workloads.empty() && !is_installed(*helper)) {
      validation.warnings.push_back(fmt::format("{} is left out: it needs a build with {}",
                                                cases[0].workload, helper->needs));
      continue;
    }
    const RunAnswer answer =
        run_cases(*helper, cases,
                  {helper == &cpu_blas ? "timing the BLAS" : "timing compiled loops", visits,
                   visit_duration});
    if (answer.library != cpu.blas.library && !answer.library.empty()) {
      validation.warnings.push_back(
          fmt::format("BLAS mismatch: the machine has \"{}\", and this run used \"{}\"",
                      cpu.blas.library, answer.library));
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
      validation.cases.push_back(compare(cases[i], answer.results[i],
                                         workloads.at(cases[i].workload), machine, request.model));
    }
  }
  judge(validation, gates);
  return validation;
}

}  // namespace hetcast
