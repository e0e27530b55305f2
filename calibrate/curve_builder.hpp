#pragma once

#include <vector>

#include "model/machine/parameter.hpp"

namespace hetcast {

/// Collects measured points into a curve whose spread is their typical one.
class CurveBuilder {
 public:
  void add(double x, double y, const Provenance& provenance);
  [[nodiscard]] Series finish() const;

 private:
  std::vector<Point> points_;
  std::vector<Provenance> sources_;
};

}  // namespace hetcast
