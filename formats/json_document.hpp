#pragma once

#include "formats/node.hpp"

namespace hetcast {

/// A document whose values stay the text that they are in YAML.
[[nodiscard]] std::string to_json(const Node& document);
/// Reads what `to_json` wrote. `name` stands for its file in messages.
[[nodiscard]] Node parse_json(std::string_view text, const std::string& name);

}  // namespace hetcast
