#include "predict/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/workload/sampling.hpp"
#include "predict/capacity.hpp"
#include "predict/kernel_cost.hpp"
#include "predict/residence.hpp"

namespace hetcast {
namespace {

constexpr double transfer_spread = 0.08;
/// Far more than any sensible tree needs, and about a second of work.
constexpr int most_step_visits = 200'000;

/// Where in the tree the walk is.
struct Frame {
  /// How many times the run passes this point.
  double weight = 1;
  int budget = outermost_budget;
  /// Bytes of all arrays that the enclosing repeat uses.
  Bytes footprint;
};

class Walk {
 public:
  Walk(const Problem& problem, const EvaluationOptions& options)
      : problem_(problem),
        options_(options),
        fabric_(problem.target.fabric),
        values_(bind_values(problem.workload, problem.arguments, fabric_.nodes, fabric_.ranks())),
        sizes_(array_sizes(problem.workload, values_)),
        residence_(problem.workload.arrays, sizes_) {}

  Evaluation run() {
    check_capacity(problem_, sizes_);
    const std::vector<Step>& steps = problem_.workload.steps;
    Estimate total = sequence(steps, {.footprint = footprint(steps)});
    for (const Bytes bytes : residence_.final_downloads())
      transfers_ += copy(bytes, Device::cpu).time;
    if (!(total.time > Seconds{}) || !std::isfinite(total.time.si())) {
      refuse(
          "{} has no finite, positive time here; check its sizes, and that communication has "
          "several ranks (--ranks, --nodes)",
          problem_.workload.name);
    }
    return {std::move(total), transfers_, std::move(values_)};
  }

 private:
  [[nodiscard]] Bytes footprint(std::span<const Step> steps) const {
    const std::vector<bool> used = arrays_used(steps, sizes_.size(), Kernels::all);
    Bytes total;
    for (std::size_t i = 0; i < used.size(); ++i) total += used[i] ? sizes_[i] : Bytes{};
    return total;
  }

  [[nodiscard]] Estimate copy(Bytes bytes, Device to) const {
    const std::optional<Route>& route = to == Device::gpu ? fabric_.upload : fabric_.download;
    Demand demand;
    if (route) route->charge(demand, bytes);
    return demand.sum(transfer_spread);
  }

  Estimate record(const Step& step, Estimate estimate, const Frame& frame, Notes notes = {},
                  bool copies = false) const {
    if (options_.steps == nullptr || estimate.time <= Seconds{}) return estimate;
    std::vector<StepCost>& costs = *options_.steps;
    auto cost = std::ranges::find_if(
        costs, [&](const StepCost& c) { return c.step == &step && c.copies == copies; });
    if (cost == costs.end()) cost = costs.insert(cost, {&step, copies, {}, std::move(notes)});
    Estimate whole = estimate;
    cost->estimate += whole *= frame.weight;
    return estimate;
  }

  Estimate sequence(std::span<const Step> steps, const Frame& frame) {
    Estimate total;
    for (const Step& step : steps) total += one(step, frame);
    return total;
  }

  Estimate one(const Step& step, const Frame& frame) {
    if (++visits_ > most_step_visits) {
      refuse("{} needs over {} step evaluations; drop the \"index\" of repeats that do not use it",
             problem_.workload.name, most_step_visits);
    }
    return std::visit([&](const auto& action) { return cost(action, step, frame); }, step.action);
  }

  Estimate cost(const KernelStep& kernel, const Step& step, const Frame& frame) {
    const Device device = kernel.host_only ? Device::cpu : problem_.target.placement.on;
    Estimate copies;
    Bytes others = frame.footprint;
    for (const ArrayUse& use : kernel.uses) {
      others = others - sizes_[use.array];
      const Residence::Copy needed = residence_.prepare(use, device);
      if (needed.bytes <= Bytes{}) continue;
      if (needed.initial) {
        transfers_ += copy(needed.bytes, device).time;
      } else {
        copies += copy(needed.bytes, device);
      }
    }
    Notes notes;
    const Bytes between_calls =
        options_.cold ? Bytes{std::numeric_limits<double>::infinity()} : std::max(others, Bytes{});
    const Estimate work = kernel_cost(
        bind_kernel(problem_.workload, kernel, values_, sizes_), problem_.target,
        {device, problem_.model, between_calls, options_.steps != nullptr ? &notes : nullptr});
    record(step, copies, frame, {}, true);
    return copies += record(step, work, frame, std::move(notes));
  }

  /// The roofline knows no messages.
  Estimate communication(const Step& step, Estimate estimate, const Frame& frame) const {
    return problem_.model == Model::roofline ? Estimate{}
                                             : record(step, std::move(estimate), frame);
  }

  Estimate cost(const MessageStep& message, const Step& step, const Frame& frame) {
    return communication(step,
                         shift_time(fabric_, Bytes{message.bytes.at_least(0, values_)},
                                    message.stride.at_least(1, values_)),
                         frame);
  }

  Estimate cost(const HaloStep& halo, const Step& step, const Frame& frame) {
    std::vector<HaloAxis> axes;
    double ranks = 1;
    for (std::size_t i = 0; i < halo.grid.size(); ++i) {
      axes.push_back(
          {halo.grid[i].at_least(1, values_), Bytes{halo.faces[i].at_least(0, values_)}});
      ranks *= axes.back().ranks;
    }
    if (ranks != fabric_.ranks()) {
      refuse(
          "the grid of \"{}\" has {} ranks, but the run has {}; size it with grid(ranks, "
          "dimensions, axis)",
          step.name, ranks, fabric_.ranks());
    }
    return communication(step, halo_time(fabric_, axes, halo.periodic), frame);
  }

  Estimate cost(const CollectiveStep& collective, const Step& step, const Frame& frame) {
    const Group group{collective.among ? collective.among->at_least(1, values_) : fabric_.ranks(),
                      collective.stride.at_least(1, values_)};
    if (group.size * group.stride > fabric_.ranks()) {
      refuse("\"{}\" spans {} ranks, but the run has {}; lower \"among\" or \"stride\"", step.name,
             group.size * group.stride, fabric_.ranks());
    }
    return communication(step,
                         collective_time(fabric_, collective.kind,
                                         Bytes{collective.bytes.at_least(0, values_)}, group),
                         frame);
  }

  Estimate cost(const SequenceStep& group, const Step& /*step*/, const Frame& frame) {
    return sequence(group.steps, frame);
  }

  Estimate cost(const OverlapStep& overlap, const Step& /*step*/, const Frame& frame) {
    Estimate total;
    for (const Step& branch : overlap.branches) total = overlapped(total, one(branch, frame));
    // Branches that need the same resource cannot both have all of it.
    for (const Resource resource : all<Resource>()) {
      if (const Seconds busy = total.busy[resource]; busy > total.time &&
                                                     resource != Resource::measured &&
                                                     resource != Resource::message_latency) {
        total.deviation *= busy / total.time;
        total.saving = {};
        total.saving[resource] = std::min(busy / 2, busy - total.time);
        total.time = busy;
      }
    }
    return total;
  }

  Estimate cost(const RepeatStep& repeat, const Step& /*step*/, const Frame& frame) {
    const double count = repeat.count.at_least(0, values_);
    std::vector<Sample> samples;
    if (repeat.slot) {
      samples = sample_indices(count, frame.budget);
    } else if (count > 0) {
      samples = {{0, count}};
    }
    // Arrays start on the host, so with host-only steps the first pass copies less than the rest.
    const bool mixed =
        fabric_.upload &&
        std::ranges::count(arrays_used(repeat.steps, sizes_.size(), Kernels::host_only), true) > 0;
    if (mixed && !samples.empty() && samples[0].weight > 1) {
      samples[0].weight -= 1;
      samples.insert(samples.begin(), {0, 1});
    }
    Frame inside{.budget = repeat.slot ? inner_budget(frame.budget) : frame.budget,
                 .footprint = count > 1 ? footprint(repeat.steps) : frame.footprint};
    Estimate total;
    for (const Sample& sample : samples) {
      if (repeat.slot) values_[*repeat.slot] = sample.index;
      inside.weight = frame.weight * sample.weight;
      total += sequence(repeat.steps, inside) *= sample.weight;
    }
    return total;
  }

  const Problem& problem_;
  const EvaluationOptions& options_;
  const Fabric& fabric_;
  std::vector<double> values_;
  std::vector<Bytes> sizes_;
  Residence residence_;
  Seconds transfers_;
  int visits_ = 0;
};

}  // namespace

Evaluation evaluate(const Problem& problem, const EvaluationOptions& options) {
  return Walk(problem, options).run();
}

}  // namespace hetcast
