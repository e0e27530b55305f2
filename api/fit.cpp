#include <algorithm>
#include <set>

#include "api/case_resolver.hpp"
#include "api/machine_fit.hpp"
#include "formats/machine_update.hpp"
#include "model/text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

constexpr std::size_t fewest_cases = 2;

/// Whether a cell is empty, or names the machine in any of the ways that a user would.
bool names_this(const std::string& cell, const TargetOptions& target, const Machine& machine) {
  std::vector<std::string> names{"", target.machine, target.gpu, machine.name};
  for (const Gpu& gpu : machine.nodes.front().gpus) names.push_back(gpu.name);
  if (machine.network) names.push_back(machine.network->name);
  return std::ranges::any_of(
      names, [&](const std::string& name) { return same_ignoring_case(name, cell); });
}

struct Attempt {
  std::shared_ptr<Machine> machine;
  MachineFit fit;
};

Attempt attempt(const CasesFile& file, const CasesRequest& request, bool moves_datasheet) {
  const auto machine = std::make_shared<Machine>(load_machine(request.target));
  CaseResolver resolver(file, request, machine);
  std::vector<Observation> observations;
  std::set<std::string> others;
  for (const CsvRow& row : file.rows) {
    constexpr auto columns = spellings("machine", "gpu", "network", "set");
    const auto* foreign = std::ranges::find_if(columns, [&](std::string_view column) {
      return !names_this(resolver.cell(row, column), request.target, *machine);
    });
    if (foreign != columns.end()) {
      others.insert(resolver.cell(row, *foreign));
      continue;
    }
    located(fmt::format("{}:{}", file.name, row.line), [&] {
      CaseResolver::Case one = resolver.resolve(row);
      // A row that cannot be predicted is refused here, where its line is known.
      static_cast<void>(forecast({one.workload, one.arguments, one.target}));
      observations.push_back(
          {&one.workload, std::move(one.arguments), &one.target, resolver.measured(row)});
    });
  }
  const std::string other_names = join(std::vector(others.begin(), others.end()), ", ");
  if (observations.size() < fewest_cases) {
    refuse("{} has {} for \"{}\", and a fit needs {}; {}", file.name,
           counted(static_cast<double>(observations.size()), "case"), machine->name, fewest_cases,
           others.empty()
               ? "measure more"
               : fmt::format("the rest name {:.200}: choose one with -m, or empty those cells",
                             other_names));
  }
  const auto adjustable = [&](const MachineKey& key) {
    const bool gpu_datasheet =
        key.name().starts_with("gpu.") && key.provenance()->origin == Origin::datasheet;
    return is_performance_figure(key) && (moves_datasheet || !gpu_datasheet);
  };
  MachineFit fit = fit_machine(*machine, observations, {adjustable});
  if (others.empty()) {
    fit.warnings = resolver.finish(measured_column);
  } else {
    fit.warnings.push_back(fmt::format(
        "left out {} of other machines: {:.200}",
        counted(static_cast<double>(file.rows.size() - observations.size()), "row"), other_names));
  }
  return {machine, std::move(fit)};
}

}  // namespace

MachineFit fit(const FitRequest& request) {
  // It is opened again to be written, since it may change during a long fit.
  static_cast<void>(open_to_replace(request.output));
  const CasesFile file = read_measurements(request.measured);
  Attempt best = attempt(file, request.measured, false);
  // A GPU's datasheet stands, unless no efficiency can explain the timings and a change to it does.
  if (const double error = best.fit.cross_validated.median;
      error > 0.03 && !best.machine->nodes.front().gpus.empty()) {
    Attempt freer = attempt(file, request.measured, true);
    if (freer.fit.cross_validated.median < 0.6 * error) best = std::move(freer);
  }
  replace_machine_file(open_to_replace(request.output), *best.machine, "hetcast fit");
  return best.fit;
}

}  // namespace hetcast
