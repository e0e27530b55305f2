#pragma once

#include "source/evaluator.hpp"
#include "source/inputs.hpp"

namespace hetcast {

/// The user's -D options, by name.
using Definitions = std::map<std::string, std::string>;

/// The definition that applies to `input`, or none. `A->n`, `A%n`, `v.size()` and `size(u,1)` are
/// all understood, and so is a member's own name where nothing else has it.
[[nodiscard]] const Definitions::value_type* definition_for(const Input& input,
                                                            const Definitions& definitions,
                                                            const Inputs& inputs, bool any_case);

/// Whether `name` is, or is a member of, something that the function takes or reads.
[[nodiscard]] bool names_a_variable(const std::string& name, const Inputs& inputs, bool any_case);

[[nodiscard]] Bindings bind_inputs(const Definitions& definitions, const Inputs& inputs,
                                   bool any_case, Facts& facts);

/// The whole numbers of "512x256" or "512,256", or of one formula.
[[nodiscard]] std::vector<Whole> parse_extents(const std::string& text, const std::string& name);

}  // namespace hetcast
