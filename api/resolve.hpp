#pragma once

#include "api/hetcast.hpp"
#include "model/workload/binding.hpp"

namespace hetcast {

[[nodiscard]] std::string host_name();

/// Named for the host, since a home folder is often shared by unlike nodes.
[[nodiscard]] std::filesystem::path default_machine_file();

[[nodiscard]] Workload load_workload(const std::string& name);

/// The two sides of "name=value".
[[nodiscard]] std::pair<std::string, std::string> split_definition(std::string_view definition);

[[nodiscard]] Arguments parse_definitions(const Workload& workload,
                                          const std::vector<std::string>& definitions);

/// Forecasts `one` by `model` and by the roofline.
void forecast_both(ValidationCase& one, const Workload& workload, const Arguments& arguments,
                   const Target& target, Model model);

}  // namespace hetcast
