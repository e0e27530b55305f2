#pragma once

#include "api/hetcast.hpp"
#include "predict/evaluation.hpp"

namespace hetcast {

/// What a prediction is of: a workload, or source code that became one at some size.
struct Subject {
  /// Documents. They differ only in which loops of source code are parallel.
  Node as_written;
  Node ported;
  bool from_source = false;
  std::vector<PortedNest> nests;
  std::vector<std::string> assumptions;
  /// The same function at other sizes, each with `sizes`, `as_written` and `ported`.
  std::vector<Node> ladder;
  /// Why the code cannot be analysed at this size.
  std::string failure;

  [[nodiscard]] Workload read(const Node& document) const;
  /// The document that `target` runs. Code without directives gets one thread of a CPU, unless more
  /// were `asked` for.
  [[nodiscard]] const Node& document_for(Target& target, const PlacementOptions& asked) const;
};

/// One subject for each variant of the request.
[[nodiscard]] std::vector<Subject> analyse(const SourceRequest& request);

/// Writes a workload document, over a workload file or none.
void emit_workload(const Node& document, const std::filesystem::path& file);

/// Names the assumed parameters of `machine`, and puts `assumptions` before the model's own.
[[nodiscard]] Prediction explain_on(const Problem& problem, Machine& machine,
                                    const std::vector<std::string>& assumptions);

}  // namespace hetcast
