#pragma once

#include <string_view>

#include "model/named_enum.hpp"

namespace hetcast::test {

enum class Parser { quantity, importer, matrix, topology, cases, workload };
constexpr auto names_of(Parser /*tag*/) {
  return spellings("quantity", "importer", "matrix", "topology", "cases", "workload");
}

/// Reads `text` and uses the result. It may throw InputError; anything else is a fault.
void exercise(Parser parser, std::string_view text);

}  // namespace hetcast::test
