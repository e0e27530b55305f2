#pragma once

#include <string>

#include "model/estimate.hpp"
#include "model/kernel.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

/// How a library cuts a matrix product into blocks, and what that costs.
struct Tiling {
  double rows = 1;
  double cols = 1;
  /// Parts into which k is split, to fill the GPU when C is small.
  double splits = 1;
  /// Tiles for each SM.
  double waves = 1;
  bool tensor = false;
  Seconds compute;
  /// Panels loaded into the SMs, and partial sums.
  Bytes l2_traffic;
  const Provenance* source = nullptr;

  void charge(Demand& demand, const Gpu& gpu) const;
  [[nodiscard]] std::string text(const Gpu& gpu) const;
};

/// What sets a library's kernels apart from its plain products.
struct TilingRules {
  /// Scales the main loop, for a kernel that does more than multiply.
  double rate = 1;
  bool splits_k = true;
  /// A smaller tile takes as long as one of this area.
  double least_area = 0;
};

/// The fastest of the usual tile shapes. Whole tiles and whole waves count, full or not.
[[nodiscard]] Tiling best_tiling(const Gemm& gemm, const Gpu& gpu, const TilingRules& rules);

}  // namespace hetcast
