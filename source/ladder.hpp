#pragma once

#include <functional>
#include <set>

#include "source/definitions.hpp"
#include "source/loop_tree.hpp"

namespace hetcast {

struct Rung {
  /// The first extent of each definition that was scaled.
  std::map<std::string, Whole> sizes;
  FunctionTree function;
};

/// The function, from a few KiB of data to beyond any GPU, with the definitions that size its
/// arrays scaled together. `walk_at` may refuse a size, and is dear where one of the `macros`
/// changes.
[[nodiscard]] std::vector<Rung> size_ladder(
    const FunctionTree& given, const Definitions& definitions, const std::set<std::string>& macros,
    const std::function<FunctionTree(const Definitions&)>& walk_at);

}  // namespace hetcast
