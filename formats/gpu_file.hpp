#pragma once

#include "formats/node.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

/// Whether the constants in data/machines/fitted apply. Only the program that makes them goes
/// without.
enum class Constants { fitted, prior };

/// A document whose key `gpu` names it.
[[nodiscard]] Gpu read_gpu(const Node& document, Constants constants = Constants::fitted);

/// The remaining `keys` of `section`, over the catalogue GPU or the architecture that they name.
[[nodiscard]] Gpu read_gpu_section(const Node& section, Keys& keys, Origin origin);

/// The figures that every GPU of a built-in architecture starts from.
[[nodiscard]] Gpu architecture_defaults(const std::string& architecture, Constants constants);

}  // namespace hetcast
