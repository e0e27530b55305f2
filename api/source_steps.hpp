#pragma once

#include "api/subject.hpp"

namespace hetcast {

[[nodiscard]] bool has_source_steps(Node& document);

/// The workload with a stand-in for each kernel that names a source function. Its last definitions
/// are the functions' arguments.
[[nodiscard]] Workload outline_of(Node document);

/// Replaces each such kernel by what the analysis makes of it, at each set of the outline's
/// `values`.
[[nodiscard]] std::vector<Subject> expand_source_steps(Node document, const Workload& outline,
                                                       std::span<const std::vector<double>> values);

}  // namespace hetcast
