#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hetcast {

/// A stream from one endpoint to another, as a share of the injection bandwidth.
struct Stream {
  std::size_t from;
  std::size_t to;
  double rate = 1;
};

struct ChannelLoads {
  /// Each channel's traffic over its capacity.
  std::vector<double> loads;
  /// Switch-to-switch links crossed, summed over the streams by their rates.
  double hops = 0;
};

/// What the worst-off of some simultaneous messages meets.
struct Congestion {
  double load = 1;
  double hops = 0;
};

/// Switches and the links between them. Every link, an endpoint's own too, has the same rate.
class Topology {
 public:
  /// What adaptive routing may choose instead of the minimal route.
  enum class Choice { up_link, dimension_order, detour };

  struct Facts {
    std::string name;
    double endpoints = 0;
    double switches = 0;
    /// Between switches, as are the diameter's hops.
    double links = 0;
    double diameter = 0;
    double bisection = 0;
    /// Of uniform traffic under minimal routing: the busiest channel's load, and the mean hops.
    Congestion uniform;
    /// The busiest channel's load under the worst permutation, with minimal routing.
    double worst_load = 1;
    /// The bases of an endpoint's number, lowest digit first.
    std::vector<std::size_t> digits;
    Choice choice = Choice::detour;
    std::vector<std::string> assumptions;
  };

  Topology() = default;
  Topology(const Topology&) = delete;
  Topology& operator=(const Topology&) = delete;
  virtual ~Topology() = default;

  [[nodiscard]] const Facts& facts() const { return facts_; }
  /// Each of the first `used` endpoints sends to the one `distance` further on. In closed form.
  [[nodiscard]] virtual Congestion shift(double distance, double used) const = 0;
  /// Minimal routes; with `reversed`, those that take the highest dimension first.
  [[nodiscard]] virtual ChannelLoads route(std::span<const Stream> streams,
                                           bool reversed) const = 0;
  /// Whether a stream between the two never leaves their switch, whatever the routing.
  [[nodiscard]] virtual bool stays_local(std::size_t /*from*/, std::size_t /*to*/) const {
    return false;
  }
  /// Every endpoint sends to all alike, itself included. By symmetry.
  [[nodiscard]] virtual std::vector<double> uniform_loads() const = 0;

 protected:
  Facts facts_;
};

using TopologyPointer = std::shared_ptr<const Topology>;

[[nodiscard]] TopologyPointer make_mesh(std::string name, const std::vector<std::size_t>& extents,
                                        bool wraps);
/// A k-ary n-tree, whose leaves have 1 / `taper` as many links up as down.
[[nodiscard]] TopologyPointer make_fat_tree(std::string name, std::size_t k, std::size_t levels,
                                            double taper);
[[nodiscard]] TopologyPointer make_dragonfly(std::string name, std::size_t p, std::size_t a,
                                             std::size_t h);
[[nodiscard]] TopologyPointer make_hyperx(std::string name, const std::vector<std::size_t>& extents,
                                          std::size_t p);
/// Without `p`, half a switch's links to other switches.
[[nodiscard]] TopologyPointer make_slim_fly(std::string name, std::size_t q, std::size_t p);

/// A tree as a site lists it. Switches are numbered so that a parent follows its children.
struct SwitchTree {
  /// The root is its own.
  std::vector<std::size_t> parents;
  std::vector<std::size_t> leaf_of_host;
  /// As listed, with each of several equal parents.
  double switches = 0;
  double links = 0;
  std::vector<std::string> assumptions;
};

[[nodiscard]] TopologyPointer make_listed_tree(std::string name, SwitchTree tree, double taper);

}  // namespace hetcast
