#include "predict/prediction.hpp"

#include <algorithm>
#include <cmath>

#include "model/statistics.hpp"

namespace hetcast {
namespace {

/// A cold time closer to the warm one than this is not worth a line.
constexpr double notable_ratio = 1.1;

std::vector<ResourceUse> breakdown(const Estimate& estimate) {
  std::vector<ResourceUse> uses;
  for (const Resource resource : all<Resource>()) {
    if (estimate.busy[resource] > Seconds{}) {
      uses.push_back({resource, estimate.busy[resource],
                      estimate.time / (estimate.time - estimate.saving[resource])});
    }
  }
  // The runner-up is what would limit next, which is the busiest of the rest.
  std::ranges::stable_sort(uses, std::greater{},
                           [first = bottleneck(estimate)](const ResourceUse& use) {
                             return std::pair{use.resource == first, use.busy.si()};
                           });
  return uses;
}

void add_phases(Prediction& prediction, const std::vector<StepCost>& steps,
                const std::vector<double>& values) {
  Seconds in_kernels;
  for (const StepCost& cost : steps) {
    const std::string name = phase_name(*cost.step, cost.copies);
    const Estimate& own = cost.estimate;
    Phase& phase = prediction.phases.emplace_back(name, own.time, bottleneck(own), cost.notes,
                                                  own.flops, own.memory_traffic);
    const auto* kernel = std::get_if<KernelStep>(&cost.step->action);
    if (kernel != nullptr && kernel->hybrid(values) == 0)
      phase.device = kernel->host_only ? Device::cpu : prediction.target.placement.on;
    (kernel != nullptr ? in_kernels : prediction.communication) += own.time;
  }
  prediction.exposed_communication =
      std::clamp(prediction.forecast.time - in_kernels, Seconds{}, prediction.communication);
}

}  // namespace

Forecast forecast_of(const Estimate& estimate) {
  const double factor = std::exp(deviations_for_90_percent * (estimate.deviation / estimate.time));
  return {estimate.time, estimate.time / factor, estimate.time * factor, bottleneck(estimate)};
}

std::vector<std::string> network_assumptions(const Fabric& fabric) {
  if (fabric.nodes == 1) return {};
  const Topology::Facts& topology = fabric.topology->facts();
  const int measured = fabric.network->measured_nodes;
  std::vector<std::string> sentences = topology.assumptions;
  if (fabric.nodes > std::max(2, measured)) {
    sentences.push_back(
        fmt::format("the network was {}, so this extrapolates, with the nodes {} {}",
                    measured > 0 ? fmt::format("measured on {} nodes", measured) : "not measured",
                    fabric.scattered ? "scattered over" : "side by side in", topology.name));
  }
  return sentences;
}

Forecast forecast(const Problem& problem, std::vector<StepCost>* steps) {
  return forecast_of(evaluate(problem, {.transfers = false, .steps = steps}).run);
}

Prediction explain(const Problem& problem, const ParameterNamer& name_parameter) {
  const Workload& workload = problem.workload;
  std::vector<StepCost> steps;
  const Evaluation evaluation = evaluate(problem, {.steps = &steps});
  const Estimate& run = evaluation.run;
  const double ranks = problem.target.fabric.ranks();
  Prediction prediction{.workload = workload.name,
                        .sizes = workload.sizes,
                        .target = problem.target.summary(),
                        .model = problem.model,
                        .forecast = forecast_of(run),
                        .with_transfers = run.time + evaluation.transfers,
                        .breakdown = breakdown(run),
                        .flops = run.flops * ranks,
                        .memory_traffic = run.memory_traffic * ranks};
  for (std::size_t i = 0; i < workload.parameters.size(); ++i) {
    prediction.parameters.push_back(
        {workload.parameters[i].name, workload.parameters[i].kind,
         evaluation.values[first_parameter_slot + i],
         format_value(evaluation.values[first_parameter_slot + i], workload.parameters[i])});
  }
  add_phases(prediction, steps, evaluation.values);
  if (problem.target.placement.hybrid) prediction.gpu_share = evaluation.gpu_share;
  if (run.limit.link != nullptr) prediction.limiting_link = link_label(*run.limit.link);
  if (workload.communicates && problem.model == Model::three_level)
    prediction.assumptions = network_assumptions(problem.target.fabric);

  const auto is_kernel = [](const Step& step) {
    return std::holds_alternative<KernelStep>(step.action);
  };
  if (std::ranges::count_if(workload.steps, is_kernel) == 1 &&
      std::ranges::count_if(steps, [&](const StepCost& c) { return is_kernel(*c.step); }) == 1) {
    const Seconds cold = evaluate(problem, {.cold = true}).run.time;
    if (cold > notable_ratio * run.time) prediction.cold = cold;
  }
  for (const Provenance* parameter : run.assumed) {
    std::string name = name_parameter(parameter);
    if (!std::ranges::contains(prediction.assumed, name))
      prediction.assumed.push_back(std::move(name));
  }
  if (problem.target.node().calibration.busy && prediction.target.placement.on == Device::cpu) {
    prediction.warnings.emplace_back(
        "the host was busy when it was calibrated; calibrate again when it is quiet");
  }
  return prediction;
}

}  // namespace hetcast
