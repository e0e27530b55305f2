#pragma once

#include <span>

#include "model/cluster/collective.hpp"

namespace hetcast {

/// One axis of a grid of ranks. The first axis varies fastest.
struct HaloAxis {
  double ranks = 1;
  Bytes face;
};

/// Each rank swaps a face with its neighbours, one axis after another.
[[nodiscard]] Estimate halo_time(const Fabric& fabric, std::span<const HaloAxis> axes,
                                 bool periodic, bool staged = false, Notes* notes = nullptr);

enum class OneSided { put, get, accumulate };
constexpr auto names_of(OneSided /*tag*/) { return spellings("put", "get", "accumulate"); }

/// The operations of `round`, until all are complete at their targets. Where a kind was not
/// measured, it is a message and an empty one back; an accumulate also adds.
[[nodiscard]] Estimate one_sided_time(const Fabric& fabric, OneSided kind, const Round& round);

/// Elements that each rank touches in an array that all ranks hold in equal blocks.
struct Patch {
  OneSided kind = OneSided::get;
  Bytes array;
  /// The share of each block that lies in its owner's GPU.
  double on_gpu = 0;
  Bytes bytes;
  /// They are spread evenly over this much of the array, centred on the rank's own block.
  Bytes window;
  double calls = 1;
  bool blocking = true;
  /// Of each call, in the array's library.
  Seconds overhead;
};

/// The rank's own part, and then the parts on its node and on others; each crosses PCIe where it
/// lies in, or is bound for, a GPU.
[[nodiscard]] Estimate patch_time(const Fabric& fabric, const Patch& patch, Notes* notes = nullptr);

}  // namespace hetcast
