#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/node.hpp"
#include "model/named_enum.hpp"

namespace hetcast {

/// The folders under data/ that are built into the program.
enum class Shelf { machines, gpus, architectures, fitted, networks, workloads };
constexpr auto names_of(Shelf /*tag*/) {
  return spellings("machines", "machines/gpus", "machines/architectures", "machines/fitted",
                   "machines/networks", "workloads");
}

[[nodiscard]] std::vector<std::string> catalogue_names(Shelf shelf);

/// Names match in any letter case.
[[nodiscard]] std::optional<Node> find_in_catalogue(Shelf shelf, std::string_view name);

/// The entry of `shelf` that `reference` names. Refuses it as an unknown `what` if there is none.
[[nodiscard]] Node built_in(const Node& reference, Shelf shelf, std::string_view what);

/// The built-in document `name` from one of `shelves`, or else the file of that name. Refuses it as
/// an unknown `what` if there is neither.
[[nodiscard]] Node find_document(const std::string& name, std::initializer_list<Shelf> shelves,
                                 std::string_view what);

}  // namespace hetcast
