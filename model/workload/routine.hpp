#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/kernel.hpp"

namespace hetcast {

struct RoutineArgument {
  std::string_view name;
  double least = 1;
  /// Required if absent.
  std::optional<double> fallback;
};

/// A library call that has a law of its own.
struct Routine {
  std::string_view name;
  std::vector<RoutineArgument> arguments;
  Kernel (*bind)(Precision precision, std::span<const double> arguments);
};

[[nodiscard]] std::span<const Routine> routines();

}  // namespace hetcast
