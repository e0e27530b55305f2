#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/workload/workload.hpp"

namespace hetcast {

/// What the user gave for each parameter of a workload, in its order.
using Arguments = std::vector<std::optional<Expression>>;

/// The position of the parameter `name`, or a refusal with a suggestion.
[[nodiscard]] std::size_t parameter_position(const Workload& workload, std::string_view name);

/// Reads `text` as a value of `kind`: a quantity, or else a formula in `scope`.
[[nodiscard]] Expression parse_value(std::string_view text, ParameterKind kind, const Scope& scope,
                                     const std::string& place);

/// The same for a value from outside the workload, which may use only nodes and ranks.
[[nodiscard]] Expression parse_argument(std::string_view text, const WorkloadParameter& parameter);

[[nodiscard]] std::string format_value(double value, const WorkloadParameter& parameter);

/// A value for every slot. Refuses parameters out of range, and broken requirements.
[[nodiscard]] std::vector<double> bind_values(const Workload& workload, const Arguments& arguments,
                                              double nodes, double ranks);

[[nodiscard]] std::vector<Bytes> array_sizes(const Workload& workload,
                                             std::span<const double> values);

/// The positions of the counts that size the workload's arrays.
[[nodiscard]] std::vector<std::size_t> size_parameters(const Workload& workload,
                                                       const std::vector<double>& values);

/// The kernel of `step` with its sizes filled in. It uses the slots of loop indices as scratch.
[[nodiscard]] Kernel bind_kernel(const Workload& workload, const KernelStep& step,
                                 std::span<double> values, const std::vector<Bytes>& sizes);

}  // namespace hetcast
