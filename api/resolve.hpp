#pragma once

#include "api/hetcast.hpp"
#include "model/workload/binding.hpp"

namespace hetcast {

struct StepCost;

[[nodiscard]] std::string host_name();

/// The same for options that load the same machine.
[[nodiscard]] std::string machine_identity(const TargetOptions& options);

[[nodiscard]] Workload load_workload(const std::string& name);

/// The two sides of "name=value".
[[nodiscard]] std::pair<std::string, std::string> split_definition(std::string_view definition);

/// Whether `definitions` name a matrix file, which is dear to read.
[[nodiscard]] bool defines_matrix(const std::vector<std::string>& definitions);

/// Sets those of the workload's parameters that a matrix's `structure` names.
void apply_matrix(const Workload& workload, const std::map<std::string, double>& structure,
                  Arguments& arguments);

/// Later definitions replace earlier ones.
[[nodiscard]] Arguments parse_definitions(const Workload& workload,
                                          const std::vector<std::string>& definitions);

/// Forecasts `one` by `model` and by the roofline. `steps` gets the cost of each step by `model`.
void forecast_both(ValidationCase& one, const Workload& workload, const Arguments& arguments,
                   const Target& target, Model model, std::vector<StepCost>* steps = nullptr);

}  // namespace hetcast
