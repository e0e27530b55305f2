#include "predict/evaluation.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <ranges>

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

bool works_on_host(const Step& step) {
  const auto* kernel = std::get_if<KernelStep>(&step.action);
  return kernel != nullptr ? kernel->host_only : std::ranges::any_of(step.inner(), works_on_host);
}

/// Branches that need the same resource cannot both have all of it.
Estimate without_conflicts(Estimate total) {
  for (const Resource resource : all<Resource>()) {
    const Seconds busy = total.busy[resource];
    if (busy <= total.time || resource == Resource::measured ||
        resource == Resource::message_latency)
      continue;
    total.deviation *= busy / total.time;
    total.saving = {};
    total.saving[resource] = std::min(busy / 2, busy - total.time);
    total.time = busy;
  }
  return total;
}

class Walk {
 public:
  Walk(const Problem& problem, const EvaluationOptions& options, double gpu_share)
      : problem_(problem),
        options_(options),
        fabric_(problem.target.fabric),
        gpu_share_(gpu_share),
        values_(values_of(problem)),
        sizes_(array_sizes(problem.workload, values_)),
        residence_(problem.workload.arrays, sizes_) {}

  Evaluation run() {
    check_capacity(problem_, values_, gpu_share_);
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
    if (const double spread = problem_.workload.spread; spread > 0)
      total.deviation = total.time * std::hypot(total.deviation / total.time, spread);
    return {std::move(total), transfers_, std::move(values_), gpu_share_};
  }

 private:
  [[nodiscard]] Bytes footprint(std::span<const Step> steps) const {
    const std::vector<bool> used = arrays_used(steps, sizes_.size(), Kernels::all);
    Bytes total;
    for (std::size_t i = 0; i < used.size(); ++i) total += used[i] ? sizes_[i] : Bytes{};
    return total;
  }

  [[nodiscard]] Estimate copy(Bytes bytes, Device to) const {
    return fabric_.on_gpus() && gpu_share_ > 0
               ? fabric_.copy(gpu_share_ * bytes, to == Device::gpu,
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
                  bool copies = false) {
    if (const auto& correction = copies ? step.copies_correction : step.correction)
      estimate =
          corrected(std::move(estimate), *correction, options_.steps != nullptr ? &notes : nullptr);
    if (options_.steps == nullptr || estimate.time <= Seconds{}) return estimate;
    std::vector<StepCost>& costs = *options_.steps;
    const auto [position, is_new] = recorded_.try_emplace({&step, copies}, costs.size());
    if (is_new) costs.push_back({&step, copies, {}, std::move(notes)});
    Estimate whole = estimate;
    costs[position->second].estimate += whole *= frame.weight;
    return estimate;
  }

  Estimate sequence(std::span<const Step> steps, const Frame& frame) {
    Estimate total = steps.empty() ? Estimate{} : one(steps[0], frame);
    for (const Step& step : steps | std::views::drop(1)) total += one(step, frame);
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
      Estimate whole = kernel_cost(bound, target, {device, problem_.model, between_calls, kept});
      const bool balances = kernel.hybrid(values_) != 0;
      if (device == Device::cpu || (gpu_share_ == 1 && !balances) ||
          std::holds_alternative<MeasuredTime>(bound))
        return whole;
      return split_cost(
          kernel_cost(bound, target, {Device::cpu, problem_.model, between_calls, nullptr}), whole,
          balances ? std::nullopt : std::optional(gpu_share_));
    });
    if (const double imbalance = kernel.imbalance.at_least(0, values_);
        problem_.workload.communicates || imbalance > 0)
      work += waiting_time(fabric_of(problem_.target), work.time, imbalance);
    if (copies.time <= Seconds{}) return record(step, std::move(work), frame, std::move(notes));
    copies = record(step, std::move(copies), frame, {}, true);
    return copies += record(step, std::move(work), frame, std::move(notes));
  }

  /// The fabric of `target` under this problem's model. Most walks need none.
  const Fabric& fabric_of(const Target& target) {
    const auto [entry, is_new] = fabrics_.try_emplace(&target);
    auto& [fabric, drains] = entry->second;
    if (is_new) {
      fabric = target.fabric;
      fabric.model = problem_.model;
      fabric.drains = &drains;
    }
    return fabric;
  }

  /// Messages of any kind. The roofline knows none.
  template <class Communication>
  Estimate cost(const Communication& action, const Step& step, const Frame& frame) {
    if (problem_.model == Model::roofline) return {};
    Notes notes;
    Estimate estimate = slowest(notes, [&](const Target& target, Notes* kept) {
      return time_of(action, {problem_.workload, step, fabric_of(target), values_, kept});
    });
    if constexpr (std::is_same_v<Communication, HaloStep>) {
      // The cut between a rank's CPU and its GPU is one more face.
      if (gpu_share_ > 0 && gpu_share_ < 1 && !action.faces.empty()) {
        const Bytes face{action.faces[0](values_) / gpu_share_};
        (estimate += copy(face, Device::cpu)) += copy(face, Device::gpu);
      }
    }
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
      if (steps.size() > 1 && copy->bytes(values_) == 0) continue;
      std::ranges::copy(flows_of(*copy, {problem_.workload, step, fabric_, values_}),
                        std::back_inserter(flows));
      if (first == nullptr) first = &step;
    }
    if (flows.empty()) return {};
    if (flows.size() > most_flows)
      refuse("{} copies at once are too many; the limit is {}", flows.size(), most_flows);
    Notes notes;
    Estimate estimate =
        copy_time(*fabric_.graph, flows, options_.steps != nullptr ? &notes : nullptr,
                  fabric_of(problem_.target).drains);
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
    Estimate on_host;
    for (const Step& branch : overlap.branches) {
      if (std::holds_alternative<CopyStep>(branch.action)) continue;
      Estimate& side = fabric_.on_gpus() && works_on_host(branch) ? on_host : total;
      side = overlapped(side, one(branch, frame));
    }
    return overlapped(without_conflicts(std::move(total)), without_conflicts(std::move(on_host)));
  }

  Estimate cost(const RepeatStep& repeat, const Step& /*step*/, const Frame& frame) {
    const double count = repeat.count.at_least(0, values_);
    std::vector<Sample> samples;
    if (repeat.slot || repeat.rows.size() > 1) {
      const int budget = std::min(frame.budget, repeat.samples.value_or(frame.budget));
      samples = sample_indices(count, repeat.slot ? budget : static_cast<int>(count));
    } else if (count > 0) {
      samples = {{0, count}};
    }
    if (samples.empty()) return {};
    // Arrays start on the host, so with host-only steps the first pass copies less than the rest.
    const bool mixed =
        fabric_.on_gpus() &&
        std::ranges::contains(arrays_used(repeat.steps, sizes_.size(), Kernels::host_only), true);
    if (mixed && samples[0].weight > 1) {
      samples[0].weight -= 1;
      samples.insert(samples.begin(), {0, 1});
    }
    Frame inside{.budget = repeat.slot ? inner_budget(frame.budget) : frame.budget,
                 .footprint = count > 1 && repeat.rows.size() < 2 ? footprint(repeat.steps)
                                                                  : frame.footprint};
    Estimate total;
    for (const Sample& sample : samples) {
      if (repeat.slot) values_[*repeat.slot] = sample.index;
      if (!repeat.rows.empty()) {
        const std::vector<Expression>& row =
            repeat.rows[repeat.rows.size() > 1 ? static_cast<std::size_t>(sample.index) : 0];
        for (std::size_t i = 0; i < row.size(); ++i)
          values_[repeat.first_named + i] = row[i](values_);
      }
      inside.weight = frame.weight * sample.weight;
      total += sequence(repeat.steps, inside) *= sample.weight;
    }
    return total;
  }

  const Problem& problem_;
  const EvaluationOptions& options_;
  const Fabric& fabric_;
  double gpu_share_;
  std::vector<double> values_;
  std::vector<Bytes> sizes_;
  Residence residence_;
  std::map<const Target*, std::pair<Fabric, KnownDrains>> fabrics_;
  std::map<std::pair<const Step*, bool>, std::size_t> recorded_;
  Seconds transfers_;
  int visits_ = 0;
};

}  // namespace

std::vector<double> values_of(const Problem& problem) {
  const Workload& workload = problem.workload;
  const Target& target = problem.target;
  Arguments arguments = problem.arguments;
  for (std::size_t i = 0; i < workload.parameters.size(); ++i) {
    if (arguments[i] || !workload.parameters[i].fact) continue;
    Bytes on_node = target.node().cpu.memory.size.value();
    if (workload.parameters[i].fact == TargetFact::gpu_memory)
      on_node = target.fabric.on_gpus()
                    ? target.placement.gpus * target.node().gpus[0].memory.size.value()
                    : Bytes{};
    arguments[i] = Expression(on_node.si() / target.placement.ranks);
  }
  return bind_values(workload, arguments, target.fabric.nodes, target.fabric.ranks());
}

Evaluation evaluate(const Problem& problem, const EvaluationOptions& options) {
  if (!problem.target.placement.hybrid) return Walk(problem, options, 1).run();
  // A share that does not fit, or that the CPU cannot do, is never the best.
  constexpr double never = 1e30;
  const auto whole_time = [&](double share) {
    try {
      const Evaluation run = Walk(problem, {}, share).run();
      return (run.run.time + run.transfers).si();
    } catch (const InputError&) {
      return never;
    }
  };
  const double most = share_that_fits(problem, values_of(problem));
  std::uintmax_t steps = 16;
  const auto [inner, inner_time] =
      boost::math::tools::brent_find_minima(whole_time, 0.0, most, 10, steps);
  const auto best = std::min({std::pair{inner_time, -inner}, std::pair{whole_time(0), -0.0},
                              std::pair{whole_time(most), -most}});
  return Walk(problem, options, -best.second).run();
}

}  // namespace hetcast
