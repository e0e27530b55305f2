#pragma once

#include <span>
#include <vector>

#include "calibrate/cpu/pages.hpp"
#include "calibrate/cpu/team.hpp"

namespace hetcast {

/// The memory that probes read and write: a block of ones in each NUMA domain.
class Arena {
 public:
  Arena(const Host& host, Bytes per_domain);

  [[nodiscard]] std::span<double> domain(std::size_t number) const {
    return blocks_[number].as<double>();
  }
  /// For each slot, its even part of its own domain's block, or of the block of domain `at`.
  [[nodiscard]] std::vector<std::span<double>> shares(const Slots& slots,
                                                      std::optional<std::size_t> at = {}) const;

 private:
  std::vector<Pages> blocks_;
};

}  // namespace hetcast
