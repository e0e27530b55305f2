#pragma once

#include <span>
#include <string>

#include "model/machine/machine.hpp"
#include "model/sweep.hpp"

namespace hetcast {

[[nodiscard]] std::string to_terminal(const TargetSummary& target);
[[nodiscard]] std::string to_terminal(const Prediction& prediction);
[[nodiscard]] std::string to_terminal(const Validation& validation);
[[nodiscard]] std::string to_terminal(const PortAdvice& advice);
[[nodiscard]] std::string to_terminal(const MachineFit& fit);
[[nodiscard]] std::string to_terminal(const NetworkReport& report);
[[nodiscard]] std::string to_terminal(const Machine& machine);
[[nodiscard]] std::string to_terminal(std::span<const CatalogueEntry> entries);
[[nodiscard]] std::string to_terminal(std::span<const KeyValue> keys);

[[nodiscard]] std::string to_terminal(const Sweep& sweep);

/// What a sweep found, each under a title, the answer first.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> findings_of(const Sweep& sweep);

}  // namespace hetcast
