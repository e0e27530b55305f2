#include <algorithm>
#include <cmath>

#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/cpu/stream_probe.hpp"
#include "calibrate/cpu/survey.hpp"

namespace hetcast {
namespace {

using Keep = Survey::Keep;

void no_warm_up(std::size_t /*thread*/) {}

void survey_stream_counts(Survey& survey, const Team& one, CpuMemory& memory) {
  const std::span<const double> data = survey.arena.shares(one.slots())[0];
  std::vector<Survey::Place> places;
  for (std::size_t streams = 1; streams <= most_streams; streams *= 2) {
    // Half of the arena each time, in turn: it is cheaper, and still nothing is left in a cache.
    const std::span<const double> half =
        places.size() % 2 == 0 ? data.first(data.size() / 2) : data.last(data.size() / 2);
    const auto probe = [=](std::size_t passes) {
      return one.time(no_warm_up, [&](std::size_t /*thread*/) {
        for (std::size_t pass = 0; pass < passes; ++pass) read_side_by_side(half, streams);
      });
    };
    places.push_back(
        {static_cast<double>(streams),
         survey.sampler.add(probe, static_cast<double>(read_side_by_side(half, streams)))});
  }
  survey.store(memory.streams, places, Keep::rate);
  survey.then([&memory] {
    const double single = memory.streams.points.front().y;
    for (Point& point : memory.streams.points) point.y /= single;
  });
}

Probe blend_probe(const Team& one, const Blend& blend) {
  return [=](std::size_t passes) {
    return one.time(no_warm_up, [&](std::size_t /*thread*/) {
      for (std::size_t pass = 0; pass < passes; ++pass) run_blend(blend);
    });
  };
}

/// Times a stream from memory, an equal time of other work (counted by `amount`), and both at once.
void survey_overlap(Survey& survey, const Team& one, Blend blend, std::size_t Blend::* amount,
                    Parameter<double>& overlap) {
  const Probe stream = blend_probe(one, blend);
  Blend other = blend;
  other.far = {};
  other.steps = blend.steps / 16;
  other.*amount = 4;
  const double balance = 4 * rough_time(stream, 1) / (16 * rough_time(blend_probe(one, other), 1));
  other.*amount = blend.*amount = static_cast<std::size_t>(std::max(1.0, std::round(balance)));

  const Sampler::Id alone = survey.sampler.add(stream, static_cast<double>(blend.steps));
  const Sampler::Id work =
      survey.sampler.add(blend_probe(one, other), static_cast<double>(other.steps));
  survey.store(overlap,
               survey.sampler.add(blend_probe(one, blend), static_cast<double>(blend.steps)),
               Keep::time);
  survey.then([&survey, &overlap, alone, work] {
    overlap.si = fit_overlap(survey.sampler.result(alone).time, survey.sampler.result(work).time,
                             Seconds{overlap.si});
  });
}

void survey_domains(Survey& survey, CpuMemory& memory) {
  const std::size_t domains = survey.host.topology().domains;
  // Every pair on a small node; on a large one the first domain's row, which symmetry repeats.
  for (std::size_t from = 0; from < (domains <= 4 ? domains : 1); ++from) {
    for (std::size_t to = 0; to < domains; ++to)
      memory.numa.push_back({static_cast<int>(from), static_cast<int>(to)});
  }
  for (NumaPath& path : memory.numa) {
    const Team team(survey.host,
                    survey.host.topology().slots_in(static_cast<std::size_t>(path.cores)));
    survey.store(
        path.bandwidth,
        add_stream(survey.sampler, stream_probe(survey.arena, team, stream_kernels().back(),
                                                {.domain = static_cast<std::size_t>(path.memory)})),
        Keep::rate);
  }
}

}  // namespace

void survey_memory(Survey& survey, Cpu& cpu) {
  const Topology& topology = survey.host.topology();
  const Team one(survey.host, topology.slots(1));
  // Reading comes first, so that no probe pays for the dirty lines of the one before.
  survey_stream_counts(survey, one, cpu.memory);
  const std::span<const double> data = survey.arena.shares(one.slots())[0];
  const std::vector<Cache>& caches = cpu.classes[0].caches;
  const auto beside = [&, far = data.last(data.size() / 2)](std::size_t level) {
    const Bytes near = caches[std::min(level, caches.size() - 1)].size.value() / 4;
    return Blend{.far = far,
                 .steps = far.size() / blend_step,
                 .near = data.first(static_cast<std::size_t>(near.si()) / sizeof(double))};
  };
  survey_overlap(survey, one, beside(0), &Blend::fma_rounds, cpu.compute_overlap);
  survey_overlap(survey, one, beside(0), &Blend::near_steps, cpu.load_overlap);
  survey_overlap(survey, one, beside(1), &Blend::near_steps, cpu.cache_overlap);
  survey_domains(survey, cpu.memory);
  for (const Mix mix : all<Mix>()) {
    std::vector<Survey::Place> places;
    for (const int threads : thread_counts(cpu.cores(), cpu.hardware_threads())) {
      const Team team(survey.host, topology.slots(threads));
      places.push_back({1.0 * threads,
                        add_stream(survey.sampler, stream_probe(survey.arena, team,
                                                                stream_kernels().back(), {mix}))});
    }
    survey.store(cpu.memory.bandwidth[mix], places, Keep::rate);
  }
}

}  // namespace hetcast
