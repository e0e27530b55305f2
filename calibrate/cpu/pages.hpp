#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "model/units.hpp"

namespace hetcast {

/// Fresh memory on a huge-page boundary. Each page lands in the NUMA domain that first touches it.
class Pages {
 public:
  /// Without `huge`, it gets whatever pages a program's own arrays would get.
  explicit Pages(Bytes size, bool huge = false);

  template <class T>
  [[nodiscard]] std::span<T> as() const {
    return {static_cast<T*>(start_), size_ / sizeof(T)};
  }

 private:
  std::shared_ptr<void> mapping_;
  void* start_ = nullptr;
  std::size_t size_;
};

[[nodiscard]] Bytes page_size();

/// How much of this process lies in transparent huge pages.
[[nodiscard]] Bytes huge_page_bytes();

/// What can still be allocated without swapping.
[[nodiscard]] Bytes available_memory();

}  // namespace hetcast
