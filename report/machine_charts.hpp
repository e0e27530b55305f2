#pragma once

#include "model/machine/machine.hpp"
#include "model/results.hpp"
#include "report/chart.hpp"

namespace hetcast {

/// The roofs of a node's CPU and of its first GPU.
[[nodiscard]] Chart roofline_chart(const NodeType& node);
/// The roof of one rank, with each kernel that computes and reaches memory.
[[nodiscard]] Chart roofline_chart(const Prediction& prediction);

[[nodiscard]] Chart bandwidth_chart(const NodeType& node);

/// The link that `limiting_link` labels, if any, stands out.
[[nodiscard]] Chart wiring_chart(const NodeType& node, const std::string& limiting_link);

}  // namespace hetcast
