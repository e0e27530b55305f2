#include "api/anchor.hpp"
#include "api/outline.hpp"

namespace hetcast {

Prediction predict(const PredictRequest& request) {
  const auto machine = std::make_shared<Machine>(load_machine(request.target));
  Outline outline(request.workload, request.code);
  const Anchoring anchoring = anchor(request, outline);
  Target target = place(machine, request.target.placement, outline.workload);
  const Arguments arguments = outline.arguments_from(request.definitions);
  Subject subject = outline.subject(request.definitions, target, false);
  const Node& document = subject.document_for(target, request.target.placement);
  Workload workload = outline.has_source() ? subject.read(document) : std::move(outline.workload);
  anchoring.apply(workload);
  subject.assumptions.append_range(anchoring.sentences);
  Prediction prediction =
      explain_on({workload, arguments, target, request.model}, *machine, subject.assumptions);
  if (!request.emit_workload.empty()) emit_workload(document, request.emit_workload);
  return prediction;
}

}  // namespace hetcast
