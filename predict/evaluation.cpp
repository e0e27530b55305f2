#include "predict/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/workload/sampling.hpp"
#include "predict/capacity.hpp"
#include "predict/communication.hpp"
#include "predict/kernel_cost.hpp"
#include "predict/residence.hpp"

namespace hetcast {
namespace {

/// Far more than any sensible tree needs, and about a second of work.
constexpr int most_step_visits = 200'000;

constexpr std::size_t most_flows = 1024;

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
    check_capacity(problem_, values_);
    const std::vector<Step>& steps = problem_.workload.steps;
    Estimate total = sequence(steps, {.footprint = footprint(steps)});
    if (options_.transfers) {
      for (const Bytes bytes : residence_.final_downloads())
        transfers_ += copy(bytes, Device::cpu).time;
    }
    if (!(total.time > Seconds{}) || !std::isfinite(total.time.si())) {
      refuse(
          "{} has no finite, positive time here; check its sizes, and that communication has "
          "several ranks (--ranks, --nodes) and copies a GPU",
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
    return fabric_.on_gpus() ? fabric_.copy(bytes, to == Device::gpu,
                                            static_cast<std::size_t>(fabric_.ranks_per_node))
                             : Estimate{};
  }

  /// All ranks wait for the slowest type of node. Only the first type's notes are kept.
  template <class Law>
  Estimate slowest(Notes& notes, const Law& law) const {
    Estimate estimate = law(problem_.target, options_.steps != nullptr ? &notes : nullptr);
    for (const Target& other : problem_.target.others) {
      Estimate theirs = law(other, nullptr);
      if (theirs.time <= estimate.time) continue;
      estimate = std::move(theirs);
      notes = {fmt::format("the nodes of type \"{}\" are the slowest", other.node().name)};
    }
    return estimate;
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
        if (options_.transfers) transfers_ += copy(needed.bytes, device).time;
      } else {
        copies += copy(needed.bytes, device);
      }
    }
    Notes notes;
    const Bytes between_calls =
        options_.cold ? Bytes{std::numeric_limits<double>::infinity()} : std::max(others, Bytes{});
    const Kernel bound = bind_kernel(problem_.workload, kernel, values_, sizes_);
    Estimate work = slowest(notes, [&](const Target& target, Notes* kept) {
      return kernel_cost(bound, target, {device, problem_.model, between_calls, kept});
    });
    if (const double imbalance = kernel.imbalance.at_least(0, values_);
        problem_.workload.communicates || imbalance > 0)
      work += waiting_time(with_model(fabric_), work.time, imbalance);
    record(step, copies, frame, {}, true);
    return copies += record(step, work, frame, std::move(notes));
  }

  [[nodiscard]] Fabric with_model(Fabric fabric) const {
    fabric.model = problem_.model;
    return fabric;
  }

  /// Messages of any kind. The roofline knows none.
  template <class Communication>
  Estimate cost(const Communication& action, const Step& step, const Frame& frame) {
    if (problem_.model == Model::roofline) return {};
    Notes notes;
    Estimate estimate = slowest(notes, [&](const Target& target, Notes* kept) {
      return time_of(action, {problem_.workload, step, with_model(target.fabric), values_, kept});
    });
    std::ranges::sort(notes);
    notes.erase(std::ranges::unique(notes).begin(), notes.end());
    return record(step, std::move(estimate), frame, std::move(notes));
  }

  /// The copies among `steps`, all at once. They are recorded under the first.
  Estimate copies_at_once(std::span<const Step> steps, const Frame& frame) {
    std::vector<Flow> flows;
    const Step* first = nullptr;
    for (const Step& step : steps) {
      const auto* copy = std::get_if<CopyStep>(&step.action);
      if (copy == nullptr) continue;
      std::ranges::copy(flows_of(*copy, {problem_.workload, step, fabric_, values_}),
                        std::back_inserter(flows));
      if (first == nullptr) first = &step;
    }
    if (flows.empty()) return {};
    if (flows.size() > most_flows)
      refuse("{} copies at once are too many; the limit is {}", flows.size(), most_flows);
    Notes notes;
    Estimate estimate =
        copy_time(*fabric_.graph, flows, options_.steps != nullptr ? &notes : nullptr);
    return record(*first, std::move(estimate), frame, std::move(notes));
  }

  Estimate cost(const CopyStep& /*copy*/, const Step& step, const Frame& frame) {
    return copies_at_once({&step, 1}, frame);
  }

  /// The first chunk passes every stage alone; each further one takes as long as the stages that
  /// run at once.
  Estimate cost(const PipelineStep& pipeline, const Step& /*step*/, const Frame& frame) {
    const double chunks = pipeline.chunks.at_least(1, values_);
    Estimate total = sequence(pipeline.stages, frame);
    Frame later = frame;
    later.weight *= chunks - 1;
    // Kernels take turns on their device, even where they need different parts of it.
    Estimate computing;
    Estimate moving = copies_at_once(pipeline.stages, later);
    for (const Step& stage : pipeline.stages) {
      if (std::holds_alternative<KernelStep>(stage.action)) {
        computing += one(stage, later);
      } else if (!std::holds_alternative<CopyStep>(stage.action)) {
        moving = overlapped(moving, one(stage, later));
      }
    }
    return total += overlapped(computing, moving) *= chunks - 1;
  }

  Estimate cost(const SequenceStep& group, const Step& /*step*/, const Frame& frame) {
    return sequence(group.steps, frame);
  }

  Estimate cost(const OverlapStep& overlap, const Step& /*step*/, const Frame& frame) {
    // A superstep computes first, and then communicates.
    if (problem_.model == Model::bsp) return sequence(overlap.branches, frame);
    Estimate total = copies_at_once(overlap.branches, frame);
    for (const Step& branch : overlap.branches) {
      if (!std::holds_alternative<CopyStep>(branch.action))
        total = overlapped(total, one(branch, frame));
    }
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
        fabric_.on_gpus() &&
        std::ranges::contains(arrays_used(repeat.steps, sizes_.size(), Kernels::host_only), true);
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
