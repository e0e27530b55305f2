#pragma once

#include "formats/node.hpp"
#include "model/workload/workload.hpp"

namespace hetcast {

/// docs/workload-format.md describes the document.
[[nodiscard]] Workload read_workload(const Node& document);

}  // namespace hetcast
