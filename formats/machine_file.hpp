#pragma once

#include "formats/node.hpp"
#include "model/machine/machine.hpp"

namespace hetcast {

// docs/machine-format.md describes both documents.

[[nodiscard]] Machine read_machine(const Node& document);

[[nodiscard]] Network read_network(const Node& document);

/// A `cpu` section as it stands, with nothing assumed.
[[nodiscard]] Cpu read_cpu(const Node& section);

}  // namespace hetcast
