#pragma once

#include <functional>
#include <memory>
#include <span>

#include "calibrate/cpu/pages.hpp"
#include "calibrate/reference.hpp"

namespace hetcast {

/// Runs with OpenMP set to the case's threads.
using ReferenceMaker = RealKernel (*)(const RunCase& one);

/// Times the cases of `request`, and answers with their results and this CPU's name.
void time_references(const Node& request, Node& answer, ReferenceMaker make);

/// An array on a cache line, filled by the threads that will use it. Copies share it.
template <class T>
class SharedArray {
 public:
  /// Arrays of one kernel take different `colours`, so that their elements differ in cache set.
  template <class Fill>
  SharedArray(std::size_t length, std::size_t colour, const Fill& fill)
      : pages_(Bytes{static_cast<double>(length * sizeof(T) + colour * spacing)}),
        data_(pages_.as<T>().subspan(colour * spacing / sizeof(T))) {
    T* const data = data_.data();
#pragma omp parallel for schedule(static)
    for (std::size_t i = 0; i < length; ++i) data[i] = static_cast<T>(fill(i));
  }

  [[nodiscard]] T* data() const { return data_.data(); }
  T& operator[](std::size_t i) const { return data_[i]; }

 private:
  static constexpr std::size_t spacing = 448;
  Pages pages_;
  std::span<T> data_;
};

}  // namespace hetcast
