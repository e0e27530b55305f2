#include <algorithm>
#include <cmath>

#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/cpu/kernels/irregular.hpp"
#include "calibrate/cpu/stream_probe.hpp"
#include "calibrate/cpu/survey.hpp"

namespace hetcast {
namespace {

using Keep = Survey::Keep;

Sampler::Id add_chain(Survey& survey, const Team& team, ChainKernel kernel, bool often = false) {
  const auto probe = [team, kernel](std::size_t steps) {
    std::vector<double> results(team.slots().size());
    const Timing timing =
        team.time([&](std::size_t /*thread*/) { kernel.run(steps / 8); },
                  [&](std::size_t thread) { results[thread] = kernel.run(steps); }, true);
    check_probe(
        std::ranges::all_of(
            results, [&](double result) { return std::isnormal(result) && result == results[0]; }),
        "arithmetic");
    return timing;
  };
  const double units = kernel.per_step * team.size();
  return often ? survey.sampler.add_often(probe, units) : survey.sampler.add(probe, units);
}

void survey_operations(Survey& survey, const Team& one,
                       const EnumArray<Operation, OperationKernels>& kernels,
                       OperationCosts& costs) {
  for (const Operation operation : all<Operation>()) {
    OperationCost& cost = costs[operation];
    survey.store(cost.throughput,
                 add_chain(survey, one, kernels[operation].throughput, operation == Operation::fma),
                 Keep::rate);
    survey.store(cost.latency, add_chain(survey, one, kernels[operation].latency), Keep::time);
    if (has_extra_add(operation)) {
      survey.then([&] {
        cost.latency.si =
            std::max(cost.latency.si - costs[Operation::add].latency.si, cost.latency.si / 2);
      });
    }
  }
}

void survey_ports(Survey& survey, const Team& one, const StreamKernels& kernels, Bytes l1,
                  VectorUnit& unit) {
  const auto port = [&](Figure& rate, Mix mix, bool unaligned) {
    const StreamProbe stream = stream_probe(survey.arena, one, kernels, {mix, l1 / 2, unaligned});
    survey.store(rate, survey.sampler.add(stream.probe, stream.useful / Bytes{unit.bits / 8.0}),
                 Keep::rate);
  };
  port(unit.loads, Mix::load, false);
  port(unit.stores, Mix::store, false);
  port(unit.unaligned_loads, Mix::load, true);
  port(unit.unaligned_stores, Mix::store, true);
}

void survey_scaling(Survey& survey, const CoreGroup& group, const CoreClass& kind, ChainKernel fma,
                    VectorUnit& unit) {
  std::vector<Survey::Place> places;
  for (const int threads : thread_counts(kind.cores, kind.cores * kind.threads_per_core)) {
    places.push_back(
        {1.0 * threads, add_chain(survey, Team(survey.host, group.slots(threads)), fma, true)});
  }
  survey.store(unit.scaling, places, Keep::rate);
  survey.then([&unit] {
    const double one_core = unit.scaling.points.front().y;
    for (Point& point : unit.scaling.points) point.y /= one_core;
  });
}

void survey_branches(Survey& survey, const Team& one, CoreClass& kind) {
  const auto with_mask = [&](std::uint64_t mask) {
    return survey.sampler.add([one, mask](std::size_t steps) {
      std::size_t taken = 0;
      const Timing timing = one.time([](std::size_t /*thread*/) {},
                                     [&](std::size_t /*thread*/) { taken = branch(steps, mask); });
      check_probe(steps < 1000 || (mask == 0) == (taken == 0), "branch");
      return timing;
    });
  };
  const Sampler::Id foreseen = with_mask(0);
  survey.store(kind.branch_miss, with_mask(std::uint64_t{1} << 60), Keep::time);
  // Half of the random branches are guessed right.
  survey.then([&survey, &kind, foreseen] {
    kind.branch_miss.si = std::max(
        2 * (kind.branch_miss.si - survey.sampler.result(foreseen).time.si()), 1 / kind.clock.si);
  });
}

void survey_integer_loads(Survey& survey, const Team& one, CoreClass& kind) {
  const std::vector<std::uint32_t> words(2048);
  const auto probe = [one, words](std::size_t passes) {
    return one.time([&](std::size_t /*thread*/) { read_words(words, 1); },
                    [&](std::size_t /*thread*/) { read_words(words, passes); });
  };
  survey.store(kind.integer_loads, survey.sampler.add(probe, static_cast<double>(words.size())),
               Keep::rate);
}

/// No core has more than four FMA pipes, nor loads more than four vectors in a cycle.
void check_possible(const CoreClass& kind) {
  constexpr double most_per_cycle = 4 * 1.25;
  for (const VectorUnit& unit : kind.units) {
    const double per_cycle =
        std::max(unit.f64[Operation::fma].throughput.si, unit.loads.si) / kind.clock.si;
    if (per_cycle > most_per_cycle) {
      fail(
          "{}-bit code seems to issue {:.1f} FMAs or loads a cycle, which no core does; the clock "
          "is unreliable, so try again on a quiet host",
          unit.bits, per_cycle);
    }
  }
}

}  // namespace

void survey_arithmetic(Survey& survey, const CoreGroup& group, CoreClass& kind) {
  const Team one(survey.host, group.slots(1));
  const std::vector<ArithmeticKernels> arithmetic = arithmetic_kernels();
  const std::vector<StreamKernels> streams = stream_kernels();
  kind.units.resize(arithmetic.size());
  for (std::size_t i = 0; i < arithmetic.size(); ++i) {
    VectorUnit& unit = kind.units[i];
    unit.bits = arithmetic[i].bits;
    survey_operations(survey, one, arithmetic[i].f64, unit.f64);
    survey_operations(survey, one, arithmetic[i].f32, unit.f32);
    survey_scaling(survey, group, kind, arithmetic[i].f64[Operation::fma].throughput, unit);
    survey_ports(survey, one, streams[i], kind.caches[0].size.value(), unit);
  }
  survey.store(kind.add_overlap, add_chain(survey, one, arithmetic.back().fma_with_add),
               Keep::time);
  survey.then([&kind] {
    // An integer add takes one cycle on every core.
    const Parameter<Seconds>& cycle = kind.units.front().f64[Operation::integer].latency;
    kind.clock = {1 / cycle.value(), cycle};
    const OperationCosts& widest = kind.units.back().f64;
    const double add = 1 / widest[Operation::add].throughput.si;
    const double fma = 1 / widest[Operation::fma].throughput.si;
    kind.add_overlap.si =
        std::clamp((add + fma - kind.add_overlap.si) / std::min(add, fma), 0.0, 1.0);
    check_possible(kind);
  });
  survey_branches(survey, one, kind);
  survey_integer_loads(survey, one, kind);
}

}  // namespace hetcast
