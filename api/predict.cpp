#include <algorithm>

#include "api/anchor.hpp"
#include "api/subject.hpp"
#include "formats/workload_file.hpp"

namespace hetcast {
namespace {

bool has_parallel_loop(const Node& node) {
  return node.key == "parallel" || std::ranges::any_of(node.children, has_parallel_loop);
}

}  // namespace

Prediction predict(const PredictRequest& request) {
  const auto machine = std::make_shared<Machine>(load_machine(request.target));
  Subject subject = load_subject(request, machine, false);
  Workload workload = read_workload(subject.ported);
  Target target = place(machine, request.target.placement, workload);
  if (!request.code.grid.empty() && target.placement.on == Device::cpu)
    refuse("a CUDA kernel runs only on a GPU; add --gpu NAME, and drop --on cpu");
  // Source code runs on a CPU as it is threaded, unless the user asks for more threads than it
  // uses.
  const bool threaded = has_parallel_loop(subject.as_written);
  const bool as_written = subject.from_source && target.placement.on == Device::cpu &&
                          (threaded || request.target.placement.threads.value_or(1) == 1);
  if (as_written) workload = read_workload(subject.as_written);
  if (as_written && !threaded) target.placement.threads = 1;
  if (!request.anchor.empty() && subject.from_source)
    refuse(
        "--anchor needs a workload whose sizes are formulas, and source code gives fixed ones; "
        "write its kernels in the workload");
  if (!request.anchor.empty()) subject.assumptions = anchor(request, workload);
  Prediction prediction = explain_on(subject, workload, target, *machine, request.model);
  if (!request.emit_workload.empty())
    emit_workload(as_written ? subject.as_written : subject.ported, request.emit_workload);
  return prediction;
}

}  // namespace hetcast
