#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/network/topology.hpp"

namespace hetcast {
namespace {

/// Dimension-order routing. A torus takes the shorter way round, and splits a tie.
/// Source:  Dally and Towles, Principles and Practices of Interconnection Networks, 2004.
class Mesh : public Topology {
 public:
  Mesh(std::string name, const std::vector<std::size_t>& extents, bool wraps) : wraps_(wraps) {
    for (const std::size_t k : extents) {
      strides_.push_back(size_);
      size_ *= k;
    }
    const auto size = static_cast<double>(size_);
    facts_ = {.name = std::move(name),
              .endpoints = size,
              .switches = size,
              .bisection = HUGE_VAL,
              .uniform = {0, 0},
              .digits = extents,
              .choice = Choice::dimension_order};
    for (std::size_t d = 0; d < extents.size(); ++d)
      add_dimension(static_cast<double>(extents[d]), static_cast<double>(strides_[d]));
  }

  [[nodiscard]] Congestion shift(double distance, double /*used*/) const override {
    Congestion worst;
    for (std::size_t d = 0; d < strides_.size(); ++d) {
      const auto k = static_cast<double>(facts_.digits[d]);
      const double offset = std::fmod(std::floor(distance / static_cast<double>(strides_[d])), k);
      const double shorter = std::min(offset, k - offset);
      worst.load = std::max(worst.load, wraps_ && 2 * offset == k ? shorter / 2 : shorter);
      worst.hops += wraps_ ? shorter : offset;
    }
    return worst;
  }

  [[nodiscard]] ChannelLoads route(std::span<const Stream> streams, bool reversed) const override {
    // Each run of channels adds at its start and subtracts at its end, so that a route costs the
    // same however long it is.
    const std::size_t dimensions = strides_.size();
    ChannelLoads result{std::vector<double>(2 * dimensions * size_ + 1)};
    for (const auto [from, to, rate] : streams) {
      std::size_t here = from;
      for (std::size_t turn = 0; turn < dimensions; ++turn) {
        const std::size_t d = reversed ? dimensions - 1 - turn : turn;
        const std::size_t k = facts_.digits[d];
        const std::size_t start = here / strides_[d] % k;
        const std::size_t goal = to / strides_[d] % k;
        const std::size_t line =
            2 * d * size_ + (here / (strides_[d] * k) * strides_[d] + here % strides_[d]) * k;
        const std::size_t ahead = (goal + k - start) % k;
        double forward = goal > start ? 1 : 0;
        if (wraps_) forward = 2 * ahead == k ? 0.5 : static_cast<double>(2 * ahead < k);
        if (ahead == 0) continue;
        add_run(result, line, k, start, ahead, forward * rate);
        add_run(result, line + size_, k, goal, k - ahead, (1 - forward) * rate);
        here = here - start * strides_[d] + goal * strides_[d];
      }
    }
    std::partial_sum(result.loads.begin(), result.loads.end(), result.loads.begin());
    return result;
  }

  [[nodiscard]] std::vector<double> uniform_loads() const override {
    std::vector<double> loads;
    loads.reserve(2 * strides_.size() * size_ + 1);
    for (const std::size_t k : facts_.digits) {
      for (std::size_t i = 0; i < 2 * size_; ++i)
        loads.push_back(uniform_load(static_cast<double>(k), static_cast<double>(i % k + 1)));
    }
    loads.push_back(0);
    return loads;
  }

 private:
  /// Of the channel that has `before` switches on one side.
  [[nodiscard]] double uniform_load(double k, double before) const {
    return wraps_ ? std::floor(k * k / 4) / (2 * k) : before * (k - before) / k;
  }

  void add_dimension(double k, double below) {
    const double size = facts_.endpoints;
    const double above = size / below / k;
    const double half = std::floor(k / 2);
    facts_.links += size / k * (wraps_ ? k : k - 1);
    facts_.diameter += wraps_ ? half : k - 1;
    facts_.bisection = std::min(facts_.bisection, (wraps_ ? 2 : 1) * size / k);
    facts_.uniform.load = std::max(facts_.uniform.load, uniform_load(k, half));
    facts_.uniform.hops += wraps_ ? std::floor(k * k / 4) / k : (k * k - 1) / (3 * k);
    // A channel carries the lesser of the sources that may use it and the destinations behind it.
    const double reach = wraps_ ? half + 1 : k;
    const double balanced = reach * above / (above + below);
    for (const double near : {std::floor(balanced), std::ceil(balanced)})
      facts_.worst_load =
          std::max(facts_.worst_load, std::min(near * below, (reach - near) * above));
  }

  static void add_run(ChannelLoads& result, std::size_t line, std::size_t k, std::size_t first,
                      std::size_t length, double rate) {
    result.hops += rate * static_cast<double>(length);
    result.loads[line + first] += rate;
    result.loads[line + std::min(k, first + length)] -= rate;
    if (first + length <= k) return;
    result.loads[line] += rate;
    result.loads[line + first + length - k] -= rate;
  }

  bool wraps_;
  std::size_t size_ = 1;
  std::vector<std::size_t> strides_;
};

}  // namespace

TopologyPointer make_mesh(std::string name, const std::vector<std::size_t>& extents, bool wraps) {
  return std::make_shared<Mesh>(std::move(name), extents, wraps);
}

}  // namespace hetcast
