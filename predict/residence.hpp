#pragma once

#include <vector>

#include "model/results.hpp"

namespace hetcast {

/// Follows where each array's current contents are, and so derives the copies between host and GPU.
class Residence {
 public:
  struct Copy {
    Bytes bytes;
    /// The first upload of an array that no kernel has written, which is not part of the run.
    bool initial = false;
  };

  Residence(const std::vector<Array>& arrays, const std::vector<Bytes>& sizes);

  /// Brings an array to `device` for `use`. A write alone needs no copy.
  Copy prepare(const ArrayUse& use, Device device);
  /// Results that are still only on the GPU.
  [[nodiscard]] std::vector<Bytes> final_downloads() const;

 private:
  struct State {
    Bytes size;
    bool temporary = false;
    bool written = false;
    EnumArray<Device, bool> current;
  };

  std::vector<State> states_;
};

}  // namespace hetcast
