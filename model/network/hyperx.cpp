#include <algorithm>
#include <cmath>

#include "model/network/topology.hpp"

namespace hetcast {
namespace {

/// A grid of switches with `p` endpoints each, every line of it fully joined. In two dimensions, a
/// switch whose `p` is a square serves a tile of a grid of endpoints.
/// Source:  Ahn, Binkert, Davis, McLaren and Schreiber, SC 2009.
class HyperX : public Topology {
 public:
  HyperX(std::string name, const std::vector<std::size_t>& extents, std::size_t p)
      : extents_(extents), p_(p) {
    for (const std::size_t k : extents) switches_ *= k;
    const auto switches = static_cast<double>(switches_);
    const auto hosts = static_cast<double>(p);
    facts_ = {.name = std::move(name),
              .endpoints = switches * hosts,
              .switches = switches,
              .diameter = static_cast<double>(extents.size()),
              .bisection = HUGE_VAL,
              .uniform = {0, 0},
              .digits = extents};
    double below = 1;
    for (const std::size_t extent : extents) {
      const auto k = static_cast<double>(extent);
      facts_.links += switches * (k - 1) / 2;
      facts_.bisection = std::min(facts_.bisection, std::floor(k * k / 4) * switches / k);
      facts_.uniform = {std::max(facts_.uniform.load, hosts / k), facts_.uniform.hops + 1 - 1 / k};
      facts_.worst_load =
          std::max(facts_.worst_load, hosts * std::min(below, switches / below / k));
      below *= k;
    }
    const auto side = static_cast<std::size_t>(std::sqrt(hosts));
    if (extents.size() == 2 && side * side == p) {
      tile_ = side;
      facts_.digits = {extents[0] * side, extents[1] * side};
    } else if (p > 1) {
      facts_.digits.insert(facts_.digits.begin(), p);
    }
  }

  [[nodiscard]] Congestion shift(double distance, double used) const override {
    const auto hosts = static_cast<double>(p_);
    if (used <= hosts) return {};
    Congestion worst{std::min({hosts, distance, used - distance}), 0};
    double span = hosts;
    for (const std::size_t k : extents_) {
      worst.hops += span < used ? 1 : 0;
      span *= static_cast<double>(k);
    }
    return worst;
  }

  [[nodiscard]] ChannelLoads route(std::span<const Stream> streams,
                                   bool /*reversed*/) const override {
    ChannelLoads result{std::vector<double>(uniform_loads().size())};
    for (const auto [from, to, rate] : streams) {
      std::size_t here = switch_of(from);
      std::size_t stride = 1;
      std::size_t first_channel = 0;
      for (const std::size_t k : extents_) {
        const std::size_t start = here / stride % k;
        const std::size_t goal = switch_of(to) / stride % k;
        if (start != goal) {
          result.loads[first_channel + here * k + goal] += rate;
          result.hops += rate;
        }
        here = here - start * stride + goal * stride;
        stride *= k;
        first_channel += switches_ * k;
      }
    }
    return result;
  }

  [[nodiscard]] bool stays_local(std::size_t from, std::size_t to) const override {
    return switch_of(from) == switch_of(to);
  }

  [[nodiscard]] std::vector<double> uniform_loads() const override {
    std::vector<double> loads;
    std::size_t stride = 1;
    for (const std::size_t k : extents_) {
      for (std::size_t i = 0; i < switches_ * k; ++i)
        loads.push_back(
            i / k / stride % k == i % k ? 0 : static_cast<double>(p_) / static_cast<double>(k));
      stride *= k;
    }
    return loads;
  }

 private:
  [[nodiscard]] std::size_t switch_of(std::size_t endpoint) const {
    if (tile_ == 0) return endpoint / p_;
    const std::size_t row = extents_[0] * tile_;
    return endpoint / row / tile_ * extents_[0] + endpoint % row / tile_;
  }

  std::vector<std::size_t> extents_;
  std::size_t p_;
  std::size_t switches_ = 1;
  std::size_t tile_ = 0;
};

}  // namespace

TopologyPointer make_hyperx(std::string name, const std::vector<std::size_t>& extents,
                            std::size_t p) {
  return std::make_shared<HyperX>(std::move(name), extents, p);
}

}  // namespace hetcast
