#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/cpu/survey.hpp"

namespace hetcast {
namespace {

using Keep = Survey::Keep;

// Each times `count` of one construct, on a loop of one iteration per thread.

Timing forks(const Team& team, std::size_t count) {
  const int threads = team.size();
  return team.time_from_outside([&] {
    for (std::size_t repeat = 0; repeat < count; ++repeat) {
#pragma omp parallel for
      for (int i = 0; i < threads; ++i) asm volatile("" : : "r"(i));
    }
  });
}

Timing reductions(const Team& team, std::size_t count) {
  const int threads = team.size();
  double sum = 0;
  const Timing timing = team.time_from_outside([&] {
    for (std::size_t repeat = 0; repeat < count; ++repeat) {
      double part = 0;
#pragma omp parallel for reduction(+ : part)
      for (int i = 0; i < threads; ++i) part += 1;
      sum += part;
    }
  });
  check_probe(sum == static_cast<double>(count) * threads, "reduction");
  return timing;
}

Timing barriers(const Team& team, std::size_t count) {
  return team.time_from_outside([&] {
#pragma omp parallel
    for (std::size_t repeat = 0; repeat < count; ++repeat) {
#pragma omp barrier
    }
  });
}

Timing atomic_adds(const Team& team, std::size_t count) {
  alignas(128) double sum = 0;
  const Timing timing = team.time([](std::size_t /*thread*/) {},
                                  [&sum, count](std::size_t /*thread*/) {
                                    for (std::size_t repeat = 0; repeat < count; ++repeat) {
#pragma omp atomic
                                      sum += 1;
                                    }
                                  });
  check_probe(sum == static_cast<double>(count) * team.size(), "atomic");
  return timing;
}

}  // namespace

void survey_threads(Survey& survey, Cpu& cpu) {
  const auto against_threads = [&](Series& curve, Timing (*construct)(const Team&, std::size_t),
                                   bool per_thread) {
    std::vector<Survey::Place> places;
    for (const int threads : thread_counts(cpu.cores(), cpu.hardware_threads())) {
      const Team team(survey.host, survey.host.topology().slots(threads));
      places.push_back(
          {1.0 * threads,
           survey.sampler.add_often([=](std::size_t count) { return construct(team, count); },
                                    per_thread ? threads : 1)});
    }
    survey.store(curve, places, Keep::time);
  };
  against_threads(cpu.fork, forks, false);
  against_threads(cpu.reduction, reductions, false);
  against_threads(cpu.barrier, barriers, false);
  against_threads(cpu.access.contended_atomic, atomic_adds, true);
  survey.then([&cpu] {
    cpu.access.atomic = {cpu.access.contended_atomic.at(1), cpu.access.contended_atomic};
  });
}

}  // namespace hetcast
