#include "api/run_helper.hpp"

#include "model/quantity_text.hpp"

namespace hetcast {

RunAnswer run_cases(const Helper& helper, std::span<const RunCase> cases, const RunPlan& plan) {
  Node request = new_message();
  request.set("task", Node::of(plan.task));
  request.set("visits", Node::of(std::to_string(plan.visits)));
  request.set("duration", Node::of(to_text(plan.duration)));
  request.set("gpu", Node::of(std::to_string(plan.gpu)));
  request.set("cases", write_run_cases(cases));
  const Node answer = ask(helper, request);
  Keys keys(answer);
  return {read_run_results(keys.required("results")),
          keys.text("device"),
          parse_count(keys.text("cores")),
          keys.text("library"),
          keys.text("uuid"),
          keys.text("l2")};
}

std::vector<std::string> definitions_of(const RunCase& one, const Workload& workload) {
  std::vector<std::string> definitions;
  for (const WorkloadParameter& parameter : workload.parameters) {
    if (one.parameters.contains(parameter.name))
      definitions.push_back(
          fmt::format("{}={:.15g}", parameter.name, one.parameters.at(parameter.name)));
  }
  definitions.push_back(fmt::format("precision={}", name_of(one.precision)));
  return definitions;
}

FoundGpus find_gpus() {
  if (!is_installed(gpu_probe))
    return {0, fmt::format("this hetcast was built without CUDA (it needs {})", gpu_probe.needs)};
  Node request = new_message();
  request.set("task", Node::of("find"));
  const Node answer = ask(gpu_probe, request);
  Keys keys(answer);
  return {static_cast<std::size_t>(parse_count(keys.text("gpus"), 0)), keys.text("absent")};
}

}  // namespace hetcast
