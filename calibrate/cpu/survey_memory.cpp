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

/// Times a copy through memory; about as much other work, by itself; and both at once.
class OverlapSurvey {
 public:
  OverlapSurvey(Survey& survey, const Team& one, Bytes largest_cache) : survey_(survey), one_(one) {
    const std::span<double> data = survey.arena.shares(one.slots())[0];
    // Room for the rereads, and an offset that keeps the two arrays apart within a page.
    const auto margin = static_cast<std::size_t>(largest_cache.si()) / 4096 * 512 + 5 * line;
    copy_ = {data.first((data.size() - margin) / 1024 * 512)};
    copy_.source = data.data() + copy_.target.size() + margin;
    alone_ = add(copy_);
    copy_time_ = time_per_value(copy_);
  }

  void arithmetic(Parameter<double>& overlap) {
    Blend blend = copy_;
    blend.fma_rounds = 4;
    blend.fma_rounds = static_cast<std::size_t>(std::max(1.0, std::round(4 * balance(blend))));
    store(blend, overlap);
  }

  /// The rereads fill a third of `cache`.
  void loads(Bytes cache, Parameter<double>& overlap) {
    const auto with = [&](std::size_t rereads) {
      const auto lines =
          static_cast<std::size_t>(cache.si()) / 3 / (rereads + 2) / (line * sizeof(double));
      return Blend{copy_.target, copy_.source, rereads, (lines | 1) * line};
    };
    store(with(std::size_t{1} << std::clamp(std::lround(std::log2(8 * balance(with(8)))), 1L, 5L)),
          overlap);
  }

 private:
  static constexpr std::size_t line = 8;

  /// So short that, repeated, it stays in the cache.
  static Blend cached(Blend blend) {
    blend.target = blend.target.first(std::max<std::size_t>(512, blend.lag));
    return blend;
  }

  [[nodiscard]] Seconds time_per_value(const Blend& blend) const {
    const std::size_t passes = 1 + 1'000'000 / blend.target.size();
    return rough_time(blend_probe(one_, blend), passes) / static_cast<double>(blend.target.size());
  }

  /// How many times its other work would take as long as the copy.
  [[nodiscard]] double balance(const Blend& blend) const {
    return copy_time_ / time_per_value(cached(blend));
  }

  Sampler::Id add(const Blend& blend) {
    return survey_.sampler.add(blend_probe(one_, blend), static_cast<double>(blend.target.size()));
  }

  void store(const Blend& blend, Parameter<double>& overlap) {
    survey_.store(overlap, add(blend), Keep::time);
    survey_.then([&sampler = survey_.sampler, &overlap, alone = alone_, work = add(cached(blend))] {
      overlap.si =
          fit_overlap(sampler.result(alone).time, sampler.result(work).time, Seconds{overlap.si});
    });
  }

  Survey& survey_;
  const Team& one_;
  Blend copy_;
  Sampler::Id alone_ = 0;
  Seconds copy_time_;
};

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
  const HostTopology& topology = survey.host.topology();
  const Team one(survey.host, topology.slots(1));
  // Reading comes first, so that no probe pays for the dirty lines of the one before.
  survey_stream_counts(survey, one, cpu.memory);
  survey_domains(survey, cpu.memory);
  const std::vector<Cache>& caches = cpu.classes[0].caches;
  const Bytes second_level = caches[std::min<std::size_t>(1, caches.size() - 1)].size.value();
  OverlapSurvey overlaps(survey, one, second_level);
  overlaps.arithmetic(cpu.compute_overlap);
  overlaps.loads(caches[0].size.value(), cpu.load_overlap);
  overlaps.loads(second_level, cpu.cache_overlap);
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
