#pragma once

#include <filesystem>
#include <optional>

#include "model/units.hpp"

namespace hetcast {

/// The tightest limits of the control groups that hold this process, v1 or v2.
struct Limits {
  std::optional<double> cpus;
  std::optional<Bytes> memory;
};

/// `root` stands for "/", so that a test can supply a saved tree.
[[nodiscard]] Limits read_limits(const std::filesystem::path& root);

}  // namespace hetcast
