#pragma once

#include "api/hetcast.hpp"
#include "model/workload/binding.hpp"

namespace hetcast {

/// What a prediction is of: a workload, or source code that became one.
struct Subject {
  /// Documents. They differ only in which loops of source code are parallel.
  Node as_written;
  Node ported;
  /// Those that still apply to the workload.
  std::vector<std::string> definitions;
  bool from_source = false;
  std::vector<PortedNest> nests;
  std::vector<std::string> assumptions;
  /// The same function at other sizes, each with `sizes`, `as_written` and `ported`.
  std::vector<Node> ladder;
};

/// Runs the analysis, and adds its nests and assumptions to `subject`. The answer has the
/// documents.
Node analyse(const SourceRequest& request, Subject& subject);

[[nodiscard]] bool has_source_steps(Node& document);

/// Replaces each kernel that names a source function by what the analysis makes of it.
void expand_source_steps(Subject& subject, const PredictRequest& request,
                         const std::shared_ptr<const Machine>& machine, bool with_ladder);

/// Analyses the request's function, or those that its workload names as kernels.
[[nodiscard]] Subject load_subject(const PredictRequest& request,
                                   const std::shared_ptr<const Machine>& machine, bool with_ladder);

/// Writes a workload document, over a workload file or none.
void emit_workload(const Node& document, const std::filesystem::path& file);

/// Names the assumed parameters of `machine`, and adds the subject's assumptions.
[[nodiscard]] Prediction explain_on(const Subject& subject, const Workload& workload,
                                    const Target& target, Machine& machine, Model model);

}  // namespace hetcast
