#pragma once

#include "formats/node.hpp"
#include "model/workload/workload.hpp"

namespace hetcast {

/// A workload while it is being read, and the names in scope at that point.
struct WorkloadContext {
  Workload workload;
  Scope scope{"nodes", "ranks"};
  /// Whether any formula divides the work by the number of nodes or ranks.
  bool uses_ranks = false;

  /// Brings `name`, which stands at `node`, into scope. Returns its slot.
  std::size_t declare(const std::string& name, const Node& node);
  [[nodiscard]] Expression expression(const Node& node, ParameterKind kind = ParameterKind::number);
  [[nodiscard]] Expression expression(std::string_view text, const Node& node,
                                      ParameterKind kind = ParameterKind::number);
  [[nodiscard]] std::vector<Expression> expressions(const Node& list,
                                                    ParameterKind kind = ParameterKind::number);
  [[nodiscard]] std::size_t array(const std::string& name, const Node& node) const;
  /// The parameter named precision, or else f64.
  [[nodiscard]] std::string default_precision() const;
};

/// The keys of a `kernel` step, other than its name.
[[nodiscard]] KernelStep read_kernel(const Node& step, Keys& keys, WorkloadContext& context);

}  // namespace hetcast
