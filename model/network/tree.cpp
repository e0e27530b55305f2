#include <algorithm>
#include <cmath>

#include "model/network/topology.hpp"

namespace hetcast {
namespace {

/// Packets climb to a nearest common ancestor by random links, so the links out of a subtree act as
/// one channel: 2 x its number going up, and the next coming down.
ChannelLoads route_in(const SwitchTree& tree, const std::vector<double>& capacities,
                      std::span<const Stream> streams) {
  ChannelLoads result{std::vector<double>(2 * tree.parents.size())};
  for (const auto [from, to, rate] : streams) {
    std::size_t up = tree.leaf_of_host[from];
    std::size_t down = tree.leaf_of_host[to];
    while (up != down) {
      std::size_t& lower = up < down ? up : down;
      result.loads[2 * lower + (up < down ? 0 : 1)] += rate / capacities[lower];
      result.hops += rate;
      lower = tree.parents[lower];
    }
  }
  return result;
}

std::vector<double> hosts_below(const SwitchTree& tree) {
  std::vector<double> hosts(tree.parents.size());
  for (const std::size_t leaf : tree.leaf_of_host) ++hosts[leaf];
  for (std::size_t i = 0; i + 1 < hosts.size(); ++i) hosts[tree.parents[i]] += hosts[i];
  return hosts;
}

class Tree : public Topology {
 public:
  explicit Tree(double taper) : taper_(taper) {}

  [[nodiscard]] ChannelLoads route(std::span<const Stream> streams,
                                   bool /*reversed*/) const override {
    const SwitchTree tree = switches();
    std::vector<double> capacities = hosts_below(tree);
    for (double& capacity : capacities) capacity /= taper_;
    return route_in(tree, capacities, streams);
  }

  [[nodiscard]] std::vector<double> uniform_loads() const override {
    std::vector<double> loads;
    for (const double hosts : hosts_below(switches()))
      loads.insert(loads.end(), 2, taper_ * (1 - hosts / facts_.endpoints));
    return loads;
  }

  [[nodiscard]] Congestion shift(double distance, double used) const override {
    const auto levels = std::ranges::count_if(spans_, [&](double span) { return span < used; });
    return {levels == 0 ? 1 : taper_ * std::min({spans_[0], distance, used - distance}) / spans_[0],
            2.0 * static_cast<double>(levels)};
  }

 protected:
  [[nodiscard]] virtual SwitchTree switches() const = 0;

  double taper_;
  /// The hosts below a switch of each level but the top.
  std::vector<double> spans_;
};

class FatTree : public Tree {
 public:
  FatTree(std::string name, std::size_t k, std::size_t levels, double taper) : Tree(taper) {
    const auto arity = static_cast<double>(k);
    const auto upper = static_cast<double>(levels - 1);
    const double size = std::pow(arity, upper + 1);
    facts_ = {.name = std::move(name),
              .endpoints = size,
              .switches = size / arity + upper * std::ceil(size / arity / taper),
              .links = upper * std::ceil(size / taper),
              .diameter = 2 * upper,
              .bisection = std::floor(size / 2 / (levels > 1 ? taper : 1)),
              .uniform = {taper * (1 - arity / size), 0},
              .worst_load = levels > 1 ? taper : 1,
              .digits = std::vector(levels, k),
              .choice = Choice::up_link};
    for (std::size_t level = 1; level < levels; ++level) {
      spans_.push_back(std::pow(arity, level));
      facts_.uniform.hops += 2 * (1 - spans_.back() / size);
    }
  }

 private:
  [[nodiscard]] SwitchTree switches() const override {
    SwitchTree tree;
    const std::size_t k = facts_.digits[0];
    const auto size = static_cast<std::size_t>(facts_.endpoints);
    for (std::size_t host = 0; host < size; ++host) tree.leaf_of_host.push_back(host / k);
    for (std::size_t width = size / k; width > 1; width /= k) {
      const std::size_t next_level = tree.parents.size() + width;
      for (std::size_t i = 0; i < width; ++i) tree.parents.push_back(next_level + i / k);
    }
    tree.parents.push_back(tree.parents.size());
    return tree;
  }
};

class ListedTree : public Tree {
 public:
  ListedTree(std::string name, SwitchTree tree, double taper)
      : Tree(taper), tree_(std::move(tree)) {
    const auto size = static_cast<double>(tree_.leaf_of_host.size());
    const std::vector<double> hosts = hosts_below(tree_);
    facts_ = {.name = std::move(name),
              .endpoints = size,
              .switches = tree_.switches,
              .links = tree_.links,
              .bisection = std::floor(size / 2 / taper),
              .uniform = {0, 0},
              .worst_load = taper,
              .digits = {tree_.leaf_of_host.size()},
              .choice = Choice::up_link,
              .assumptions = tree_.assumptions};
    std::vector<std::size_t> heights(hosts.size());
    for (std::size_t i = 0; i + 1 < hosts.size(); ++i) {
      if (hosts[i] == 0 || hosts[i] == size) continue;
      std::size_t& parent = heights[tree_.parents[i]];
      if (parent > 0)
        facts_.diameter = std::max(facts_.diameter, static_cast<double>(parent + heights[i] + 1));
      parent = std::max(parent, heights[i] + 1);
      spans_.resize(std::max(spans_.size(), heights[i] + 1));
      spans_[heights[i]] = std::max(spans_[heights[i]], hosts[i]);
      facts_.uniform.load = std::max(facts_.uniform.load, taper * (1 - hosts[i] / size));
      facts_.uniform.hops += 2 * hosts[i] / size * (1 - hosts[i] / size);
    }
  }

 private:
  [[nodiscard]] SwitchTree switches() const override { return tree_; }

  SwitchTree tree_;
};

}  // namespace

TopologyPointer make_fat_tree(std::string name, std::size_t k, std::size_t levels, double taper) {
  return std::make_shared<FatTree>(std::move(name), k, levels, taper);
}

TopologyPointer make_listed_tree(std::string name, SwitchTree tree, double taper) {
  return std::make_shared<ListedTree>(std::move(name), std::move(tree), taper);
}

}  // namespace hetcast
