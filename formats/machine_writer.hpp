#pragma once

#include <filesystem>
#include <span>

#include "formats/node.hpp"
#include "model/machine/machine.hpp"

namespace hetcast {

/// A machine document with `nodes`, whose last line shows that it is whole.
[[nodiscard]] Node machine_document(const std::string& name, const std::string& writer,
                                    std::vector<Node> nodes);

/// Equal neighbours become one entry with a count.
[[nodiscard]] Node write_gpus(std::span<const Gpu> gpus);

/// Every figure of `machine`, so that the document does not depend on the catalogue.
[[nodiscard]] Node write_machine(const Machine& machine, const std::string& writer);

/// Above the line that ends the document.
void set_network(Node& document, const Network& network);

/// Adds the NICs, switches and links of `node` to its `map`.
void write_wiring(const NodeType& node, Node& map);

}  // namespace hetcast
