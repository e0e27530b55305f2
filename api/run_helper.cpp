#include "api/run_helper.hpp"

#include "model/quantity_text.hpp"

namespace hetcast {

RunAnswer run_cases(const Helper& helper, std::span<const RunCase> cases, const RunPlan& plan) {
  Node request = new_message();
  request.set("task", Node::of(plan.task));
  request.set("visits", Node::of(std::to_string(plan.visits)));
  request.set("duration", Node::of(to_text(plan.duration)));
  request.set("cases", write_run_cases(cases));
  const Node answer = ask(helper, request);
  Keys keys(answer);
  return {read_run_results(keys.required("results")), keys.text("cpu"),
          parse_count(keys.text("cores")), keys.text("library")};
}

}  // namespace hetcast
