#pragma once

#include <span>
#include <string>

#include "formats/cases_file.hpp"
#include "model/machine/machine.hpp"
#include "model/sweep.hpp"

namespace hetcast {

// Numbers are plain SI. docs/commands.md lists the keys.

[[nodiscard]] std::string to_json(const Prediction& prediction);
[[nodiscard]] std::string to_json(const Validation& validation);
[[nodiscard]] std::string to_json(const PortAdvice& advice);
[[nodiscard]] std::string to_json(const MachineFit& fit);
[[nodiscard]] std::string to_json(const NetworkReport& report);
[[nodiscard]] std::string to_json(const Sweep& sweep);
[[nodiscard]] std::string to_json(const Machine& machine);
[[nodiscard]] std::string to_json(std::span<const CatalogueEntry> entries);
[[nodiscard]] std::string to_json(std::span<const KeyValue> keys);
[[nodiscard]] std::string to_json(const CasesFile& file, std::span<const CaseResult> results);

}  // namespace hetcast
