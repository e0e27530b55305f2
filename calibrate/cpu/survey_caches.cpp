#include <algorithm>
#include <cmath>
#include <memory>

#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/cpu/stream_probe.hpp"
#include "calibrate/cpu/survey.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

using Keep = Survey::Keep;

constexpr double sizes_per_octave = 3;
/// After a stream from memory, a last level takes many passes, and milliseconds, to cache again.
std::size_t settling_passes(Bytes working_set, Bytes last_level) {
  return static_cast<std::size_t>(std::clamp(12 * (last_level / working_set), 20.0, 200.0));
}

Bytes arena_size(const Arena& arena) {
  return Bytes{static_cast<double>(arena.domain(0).size_bytes())};
}

/// A thread's working set well inside `level`.
Bytes plateau_size(const CoreClass& kind, std::size_t level, int threads) {
  const auto per_thread = [&](const Cache& cache) {
    return cache.size.value() / cache.sharers(kind.cores, threads);
  };
  const Bytes own = per_thread(kind.caches[level]);
  if (level == 0 || level + 1 < kind.caches.size()) return own / 2;
  // A VM may get only a part of the last level, so stay close to the level above. The last level
  // may also be the smaller of the two, and then holds what the other evicts.
  const Bytes above = per_thread(kind.caches[level - 1]);
  return std::clamp(above + own / 2, 1.2 * above, 5 * above);
}

void add_sweep(Survey& survey, const Team& one, const std::vector<Bytes>& sizes, Bytes cacheable,
               Series& sweep) {
  std::vector<Survey::Place> places;
  for (const Bytes size : sizes) {
    const StreamLayout layout{
        .working_set = size,
        .warming_passes = size <= cacheable ? settling_passes(size, cacheable) : 3};
    const StreamProbe stream = stream_probe(survey.arena, one, stream_kernels().back(), layout);
    places.push_back({stream.working_set.si(), add_stream(survey.sampler, stream)});
  }
  survey.store(sweep, places, Keep::rate);
}

void survey_level(Survey& survey, const CoreGroup& group, CoreClass& kind, std::size_t level) {
  const StreamKernels kernels = stream_kernels().back();
  for (const Mix mix : all<Mix>()) {
    if (mix == Mix::nontemporal) continue;
    std::vector<Survey::Place> places;
    for (const int threads : thread_counts(kind.cores, kind.cores * kind.threads_per_core)) {
      const Team team(survey.host, group.slots(threads));
      const Bytes size = plateau_size(kind, level, threads);
      const bool last = level + 1 == kind.caches.size();
      StreamLayout layout{
          .mix = mix, .working_set = size, .in_own_cache = kind.caches[level].shared_by == 1};
      if (last)
        layout.warming_passes = settling_passes(size * threads, kind.caches.back().size.value());
      const StreamProbe stream = stream_probe(survey.arena, team, kernels, layout);
      const bool headline = !last && mix != Mix::update && mix != Mix::store &&
                            (threads == 1 || threads == kind.cores);
      places.push_back(
          {1.0 * threads, headline ? survey.sampler.add_often(stream.probe, stream.useful.si())
                                   : add_stream(survey.sampler, stream)});
    }
    survey.store(kind.caches[level].bandwidth[mix], places, Keep::rate);
  }
}

}  // namespace

void survey_caches(Survey& survey, const CoreGroup& group, CoreClass& kind, Series* sweep) {
  for (std::size_t level = 0; level < kind.caches.size(); ++level)
    survey_level(survey, group, kind, level);

  const Bytes whole = 0.98 * arena_size(survey.arena);
  const Bytes dense_until = std::min(whole / 2, 2 * kind.caches.back().size.value());
  std::vector<Bytes> sizes = ladder(kind.caches[0].size.value() / 4, dense_until, sizes_per_octave);
  for (Bytes size = 1.5 * dense_until; size < whole / 2; size *= 2) sizes.push_back(size);
  for (const Cache& cache : kind.caches) {
    // An edge can be sharper than the ladder.
    for (const double share : {0.9, 1.1})
      sizes.push_back(std::min(whole, share * cache.size.value()));
  }
  std::ranges::sort(sizes);
  const auto curve = std::make_shared<Curve<Bytes, ByteRate>>();
  const Team one(survey.host, group.slots(1));
  add_sweep(survey, one, sizes, kind.caches.back().size.value(), *curve);
  const Sampler::Id memory =
      add_stream(survey.sampler, stream_probe(survey.arena, one, stream_kernels().back(), {}));

  survey.then([&survey, &kind, curve, sweep, memory, whole] {
    std::vector<Plateau> plateaus;
    for (std::size_t level = 0; level < kind.caches.size(); ++level)
      plateaus.push_back(
          {plateau_size(kind, level, 1), kind.caches[level].bandwidth[Mix::load].at(1)});
    plateaus.push_back({std::max(whole, 2 * plateaus.back().working_set),
                        Bytes{1} / survey.sampler.result(memory).time});
    Bytes from_size = plateaus[0].working_set;
    for (std::size_t level = 0; level < kind.caches.size(); ++level) {
      Cache& cache = kind.caches[level];
      // The edge ends where the next level has taken over, which may be short of its own plateau.
      const bool last = level + 1 == kind.caches.size();
      const Bytes settled = std::min(3 * cache.size.value(), plateaus[level + 1].working_set);
      const Plateau beyond = last ? plateaus.back() : Plateau{settled, smoothed(*curve, settled)};
      cache.misses = {miss_curve(*curve, cache.size.value(), plateaus[level], beyond)};
      cache.speed = {speed_curve(*curve, cache.size.value(), from_size, plateaus[level])};
      from_size = settled;
    }
    if (sweep != nullptr) *sweep = *curve;
  });
}

std::vector<CacheShape> discover_caches(const Host& host, const Arena& arena,
                                        const CoreGroup& group) {
  Sampler sampler({.least_rounds = 3, .enough_rounds = 5, .time_limit = Seconds{1}},
                  monotonic_time);
  Survey survey(host, arena, sampler);
  Curve<Bytes, ByteRate> sweep;
  add_sweep(survey, Team(host, group.slots(1)),
            ladder(8 * kibibyte, arena_size(arena) / 2, sizes_per_octave), 16 * mebibyte, sweep);
  sampler.run([](double /*share*/) {});
  survey.finish();
  std::vector<CacheShape> caches;
  for (const Bytes size : find_cache_sizes(sweep)) caches.push_back({size});
  if (caches.empty())
    fail(
        "the system reports no caches, and a sweep up to {} finds none; describe this CPU in a "
        "machine file",
        to_text(arena_size(arena) / 2));
  // One core's sweep cannot show sharing. A last level this large is shared in every known design.
  if (caches.back().size > 3 * mebibyte)
    caches.back().shared_by =
        std::max(1, static_cast<int>(group.cores.size() / host.topology().domains));
  return caches;
}

}  // namespace hetcast
