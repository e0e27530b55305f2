#include <algorithm>
#include <cmath>

#include "model/network/topology.hpp"

namespace hetcast {
namespace {

/// Groups of `a` fully joined switches, each with `p` endpoints and `h` global links; one link
/// joins each two of the a h + 1 groups. Source:  Kim, Dally, Scott and Abts, ISCA 2008.
class Dragonfly : public Topology {
 public:
  Dragonfly(std::string name, std::size_t p, std::size_t a, std::size_t h)
      : p_(p), a_(a), h_(h), groups_(a * h + 1) {
    const auto groups = static_cast<double>(groups_);
    const auto local = static_cast<double>(a);
    const auto hosts = static_cast<double>(p);
    const double size = groups * local * hosts;
    // A local link carries its two switches' own traffic, and that which enters or leaves there.
    local_load_ = a > 1 ? hosts * hosts * (1 + 2 * (groups - 1)) / size : 0;
    global_load_ = local * hosts / groups;
    facts_ = {
        .name = std::move(name),
        .endpoints = size,
        .switches = groups * local,
        .links = groups * (local * (local - 1) + groups - 1) / 2,
        .diameter = a > 1 ? 3.0 : 1.0,
        .bisection = std::floor(groups * groups / 4),
        .uniform = {std::max(local_load_, global_load_),
                    groups * (local * (local - 1) * local_load_ + (groups - 1) * global_load_) /
                        size},
        .worst_load = local * hosts,
        .digits = {groups_ * a * p}};
  }

  [[nodiscard]] Congestion shift(double distance, double used) const override {
    const auto hosts = static_cast<double>(p_);
    const auto group = static_cast<double>(a_ * p_);
    if (used <= hosts) return {};
    const double crossing = std::min(distance, used - distance);
    return used <= group ? Congestion{std::min(crossing, hosts), 1}
                         : Congestion{std::min(crossing, group), facts_.diameter};
  }

  [[nodiscard]] ChannelLoads route(std::span<const Stream> streams,
                                   bool /*reversed*/) const override {
    ChannelLoads result{std::vector<double>(groups_ * (a_ * a_ + groups_))};
    for (const Stream& stream : streams) {
      const auto cross = [&](std::size_t channel) {
        result.loads[channel] += stream.rate;
        result.hops += stream.rate;
      };
      const auto within = [&](std::size_t group, std::size_t from, std::size_t to) {
        if (from != to) cross((group * a_ + from) * a_ + to);
      };
      const std::size_t source = stream.from / p_ / a_;
      const std::size_t target = stream.to / p_ / a_;
      std::size_t here = stream.from / p_ % a_;
      if (source != target) {
        within(source, here, gateway(source, target));
        cross(groups_ * (a_ * a_ + source) + target);
        here = gateway(target, source);
      }
      within(target, here, stream.to / p_ % a_);
    }
    return result;
  }

  [[nodiscard]] bool stays_local(std::size_t from, std::size_t to) const override {
    return from / p_ == to / p_;
  }

  [[nodiscard]] std::vector<double> uniform_loads() const override {
    std::vector<double> loads;
    for (std::size_t i = 0; i < groups_ * a_ * a_; ++i)
      loads.push_back(i / a_ % a_ == i % a_ ? 0 : local_load_);
    for (std::size_t i = 0; i < groups_ * groups_; ++i)
      loads.push_back(i / groups_ == i % groups_ ? 0 : global_load_);
    return loads;
  }

 private:
  /// The switch of `group` that has the link to `other`.
  [[nodiscard]] std::size_t gateway(std::size_t group, std::size_t other) const {
    return (other < group ? other : other - 1) / h_;
  }

  std::size_t p_;
  std::size_t a_;
  std::size_t h_;
  std::size_t groups_;
  double local_load_ = 0;
  double global_load_ = 0;
};

}  // namespace

TopologyPointer make_dragonfly(std::string name, std::size_t p, std::size_t a, std::size_t h) {
  return std::make_shared<Dragonfly>(std::move(name), p, a, h);
}

}  // namespace hetcast
