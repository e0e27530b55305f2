#include "model/cluster/collective.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "model/cluster/nccl.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

Estimate operator*(double count, Estimate estimate) { return estimate *= count; }
Estimate operator+(Estimate first, const Estimate& second) { return first += second; }

std::vector<Algorithm> algorithms_of(Collective kind) {
  using enum Algorithm;
  if (kind == Collective::allreduce) return {doubling, halving, ring, tree, hierarchical};
  if (kind == Collective::allgather || kind == Collective::reduce_scatter)
    return {doubling, ring, hierarchical};
  if (kind == Collective::broadcast || kind == Collective::reduce) return {tree, halving, ring};
  if (kind == Collective::alltoall) return {pairwise, bruck, linear, hierarchical};
  if (kind == Collective::barrier) return {doubling, tree};
  return {tree, linear};
}

struct Plan {
  Estimate estimate;
  double steps = 0;

  Plan operator+(const Plan& next) const { return {estimate + next.estimate, steps + next.steps}; }
};

class MpiCollective {
 public:
  MpiCollective(const Fabric& fabric, const CollectiveCall& call)
      : fabric_(fabric),
        kind_(call.kind),
        bytes_(call.bytes),
        group_(call.group),
        size_(call.group.size) {}

  [[nodiscard]] std::pair<Plan, Algorithm> fastest(bool flat_only = false) const {
    std::vector<std::pair<Plan, Algorithm>> plans;
    for (const Algorithm algorithm : algorithms_of(kind_)) {
      // Libraries post all their messages at once only where these are small.
      if (algorithm == Algorithm::linear && kind_ == Collective::alltoall &&
          bytes_ / size_ > 32 * kibibyte)
        continue;
      if (algorithm != Algorithm::hierarchical || (!flat_only && has_two_levels()))
        plans.emplace_back(by(algorithm), algorithm);
    }
    return std::ranges::min(plans, {}, [](const auto& plan) { return plan.first.estimate.time; });
  }

  [[nodiscard]] Plan by(Algorithm algorithm) const {
    const bool rooted = kind_ == Collective::broadcast || kind_ == Collective::reduce;
    const bool two_passes = rooted || kind_ == Collective::allreduce;
    const Plan most_of_it = reducing((size_ - 1) / size_);
    switch (algorithm) {
      case Algorithm::ring:
        return (two_passes ? ring() + ring() : ring()) + most_of_it;
      case Algorithm::halving:
        return growing(rooted) + growing(false) + most_of_it;
      case Algorithm::doubling:
        if (kind_ == Collective::allgather || kind_ == Collective::reduce_scatter)
          return growing(false) + most_of_it;
        return doubling(false, [&](double /*distance*/) { return bytes_; }) + reducing(rounds());
      case Algorithm::tree:
        if (kind_ == Collective::gather || kind_ == Collective::scatter) return growing(true);
        return (rooted ? binomial() : binomial() + binomial()) + reducing(rounds());
      case Algorithm::bruck:
        return doubling(false, [&](double /*distance*/) { return bytes_ / 2; });
      case Algorithm::hierarchical:
        return has_two_levels() ? hierarchical() : fastest(true).first;
      default:
        return direct(algorithm == Algorithm::linear);
    }
  }

 private:
  [[nodiscard]] double rounds() const { return std::ceil(std::log2(size_)); }
  [[nodiscard]] bool has_two_levels() const {
    return fabric_.model == Model::three_level && fabric_.on_one_node(group_) > 1 &&
           fabric_.on_one_node(group_) < size_;
  }

  [[nodiscard]] Plan reducing(double buffers) const {
    const bool reduces = kind_ == Collective::allreduce || kind_ == Collective::reduce_scatter ||
                         kind_ == Collective::reduce;
    return {reduces ? reduction_time(fabric_, bytes_, buffers * bytes_) : Estimate{}};
  }

  [[nodiscard]] Plan ring() const {
    return {(size_ - 1) * fabric_.time({.bytes = bytes_ / size_, .group = group_}), size_ - 1};
  }

  /// Rounds at distances 1, 2, 4, ...; `bytes_at` gives each one's message.
  template <class Size>
  [[nodiscard]] Plan doubling(bool one_way, const Size& bytes_at) const {
    Plan plan{.steps = rounds()};
    for (int round = 0; round < static_cast<int>(plan.steps); ++round) {
      const double distance = std::exp2(round);
      plan.estimate +=
          fabric_.time({.bytes = bytes_at(distance),
                        .group = group_,
                        .distance = distance,
                        .senders = one_way ? Round::Senders::one_per_group : Round::Senders::all});
    }
    return plan;
  }

  /// The largest messages go to the nearest partners, except from a root, which must first reach
  /// far.
  [[nodiscard]] Plan growing(bool one_way) const {
    return doubling(one_way, [&](double distance) {
      const double parts = one_way ? distance : std::exp2(rounds() - 1) / distance;
      return bytes_ * std::min(parts, size_ - parts) / size_;
    });
  }

  /// Short of a power of two, the last rank is served after a gap, not after a whole message.
  [[nodiscard]] Plan binomial() const {
    Plan plan = doubling(true, [&](double /*distance*/) { return bytes_; });
    const auto last = static_cast<std::uint64_t>(size_) - 1;
    if (std::has_single_bit(last + 1) || fabric_.model == Model::three_level) return plan;
    const Round one{.bytes = bytes_, .group = group_, .senders = Round::Senders::one};
    Round two = one;
    two.messages = 2;
    const double gap = std::min(1.0, fabric_.time(two).time / fabric_.time(one).time - 1);
    // The deepest rank has a message's wait for each 1 in its number, and a gap for each 0.
    const auto second_bit = static_cast<double>(std::bit_width(last - std::bit_floor(last)));
    const double ones = std::max(1.0 * std::popcount(last), second_bit);
    plan.estimate *= std::max(plan.steps - 1, ones + (plan.steps - ones) * gap) / plan.steps;
    return plan;
  }

  /// A message to each other rank: all posted at once, or one pair after another.
  [[nodiscard]] Plan direct(bool at_once) const {
    const double near = fabric_.model == Model::three_level ? fabric_.on_one_node(group_) : 1;
    Plan plan;
    const auto add = [&](double count, double distance) {
      if (count <= 0) return;
      const double steps = at_once ? 1 : count;
      plan =
          plan +
          Plan{steps * fabric_.time({.bytes = bytes_ / size_,
                                     .messages = count / steps,
                                     .group = distance < near ? Group{near, group_.stride} : group_,
                                     .distance = distance,
                                     .senders = kind_ == Collective::alltoall
                                                    ? Round::Senders::all
                                                    : Round::Senders::one_per_group,
                                     .partners = Round::Partners::everyone}),
               steps};
    };
    add(near - 1, std::floor(near / 2));
    add(size_ - near, std::max(near, std::floor(size_ / 2)));
    return plan;
  }

  /// Within the nodes and between them in turn; every rank of a node carries its part between them.
  [[nodiscard]] Plan hierarchical() const {
    const Group inner{fabric_.on_one_node(group_), group_.stride};
    const Group outer{std::ceil(size_ / inner.size), 1.0 * fabric_.ranks_per_node};
    const auto part = [&](Collective kind, Bytes bytes, Group group) {
      return MpiCollective(fabric_, {kind, bytes, group}).fastest(true).first;
    };
    if (kind_ == Collective::alltoall)
      return part(kind_, bytes_, inner) + part(kind_, bytes_, outer);
    const Plan between = part(kind_, bytes_ / inner.size, outer);
    if (kind_ != Collective::allreduce) return between + part(kind_, bytes_, inner);
    return part(Collective::reduce_scatter, bytes_, inner) + between +
           part(Collective::allgather, bytes_, inner);
  }

  const Fabric& fabric_;
  Collective kind_;
  Bytes bytes_;
  Group group_;
  double size_;
};

/// One superstep in which every rank sends all but its own part, or two where parts are first
/// combined or spread.
Estimate supersteps(const Fabric& fabric, const CollectiveCall& call) {
  const bool two = call.kind == Collective::allreduce || call.kind == Collective::broadcast ||
                   call.kind == Collective::reduce;
  return (two ? 2 : 1) *
         fabric.time({.bytes = call.bytes * (call.group.size - 1) / call.group.size});
}

}  // namespace

Estimate reduction_time(const Fabric& fabric, Bytes bytes, Bytes reduced) {
  if (fabric.model != Model::three_level || bytes <= Bytes{}) return {};
  const NodeType& node = *fabric.node;
  const auto& measured = fabric.nodes > 1 && fabric.network->reduction.known()
                             ? fabric.network->reduction
                             : node.shared_memory.reduction;
  Demand demand;
  if (fabric.on_gpus()) {
    const Gpu& gpu = node.gpus[fabric.gpus.gpus[0]];
    demand.add(Resource::memory, 3 * reduced / gpu.memory.usable_bandwidth(), gpu.memory.bandwidth);
  } else if (measured.known()) {
    // Two ranks each combine half of the buffer.
    const Bytes timed = std::min(bytes, Bytes{measured.points.back().x});
    demand.add(Resource::memory, measured.at(timed) * (2 * reduced / timed), measured);
  } else {
    const auto& rate = node.cpu.memory.bandwidth[Mix::update];
    demand.add(Resource::memory,
               3 * reduced * fabric.ranks_per_node / rate.at(fabric.ranks_per_node), rate);
  }
  return demand.sum(0.15);
}

Estimate collective_time(const Fabric& fabric, const CollectiveCall& call, Notes* notes) {
  if (call.group.size <= 1) return {};
  if (std::optional<Estimate> by_nccl = nccl_time(fabric, call, notes)) return *std::move(by_nccl);
  const std::vector<Algorithm> known = algorithms_of(call.kind);
  if (call.algorithm != Algorithm::automatic && !std::ranges::contains(known, call.algorithm)) {
    std::vector<std::string> names;
    for (const Algorithm algorithm : known) names.emplace_back(name_of(algorithm));
    refuse("{} has no \"{}\" algorithm here; choose from auto, {}", name_of(call.kind),
           name_of(call.algorithm), join(names, ", "));
  }
  if (fabric.model == Model::bsp) return supersteps(fabric, call);
  const MpiCollective collective(fabric, call);
  const auto [plan, algorithm] = call.algorithm == Algorithm::automatic
                                     ? collective.fastest()
                                     : std::pair{collective.by(call.algorithm), call.algorithm};
  if (notes != nullptr) {
    const ResourceTimes& busy = plan.estimate.busy;
    const auto term = [&](Resource resource) {
      return format_quantity(busy[resource].si(), Dimension::seconds, 6);
    };
    notes->push_back(fmt::format("{}, {}: {} of latency + {} of bytes + {} of arithmetic",
                                 name_of(algorithm), counted(plan.steps, "step"),
                                 term(Resource::message_latency), term(Resource::message_bandwidth),
                                 term(Resource::memory)));
  }
  return plan.estimate;
}

}  // namespace hetcast
