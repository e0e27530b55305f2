#pragma once

#include <vector>

#include "model/kernel.hpp"

namespace hetcast {

struct MemoryGeometry {
  /// The unit of transfer: a cache line, or a GPU's sector.
  Bytes line;
  Bytes page;
};

/// Bytes of whole lines. A line that is read and written counts in both, and once in `touched`.
struct Lines {
  Bytes touched;
  Bytes read;
  Bytes written;
  /// The part of `touched` that is reached by long strides, which prefetchers do not follow.
  Bytes strided;

  /// With write-allocate, every touched line comes in and every written line goes out.
  [[nodiscard]] Bytes moved() const { return touched + written; }
};

/// The cache space that some stretch of a kernel takes up.
struct Occupancy {
  Bytes total;
  /// The part that is the same data for every thread.
  Bytes common;
  /// The same in a cache that hashes addresses, where power-of-two strides do no harm.
  Bytes dense;

  [[nodiscard]] Bytes among(double threads) const { return common + (total - common) * threads; }
};

/// Lines that are touched again after `distance` of other data: they hit where that fits.
struct Reuse {
  Lines lines;
  Occupancy distance;
  /// Arrays, or far-apart parts of one, that advance together.
  double streams = 1;
};

/// The layer condition, generalised: sorts every line that `kernel` touches by how much data passes
/// before it is touched again. The last entry is the kernel's whole footprint, which only another
/// call can reuse.
/// Assumes: accesses of one array with equal strides overlap as their offsets say; others overlap
/// only as far as the array's size forces them to.
[[nodiscard]] std::vector<Reuse> reuse_profile(const LoopKernel& kernel,
                                               const MemoryGeometry& geometry);

}  // namespace hetcast
