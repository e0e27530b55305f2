#include "calibrate/reference.hpp"

#include "model/quantity_text.hpp"
#include "model/statistics.hpp"

namespace hetcast {

Seconds time_reference(const RealKernel& reference, const CallTimer& timer, Seconds duration) {
  // Caches settle within a few calls; a long call is its own warm-up.
  const Seconds start = monotonic_time();
  for (int call = 0; call < 8 && monotonic_time() - start < duration / 2; ++call)
    timer(reference.call);
  Sampler sampler({.shortest_sample = duration / 12,
                   .least_rounds = 2,
                   .enough_rounds = 9,
                   .time_limit = duration},
                  monotonic_time);
  const Sampler::Id id = sampler.add([&](std::size_t calls) {
    return timer([&] {
      for (std::size_t call = 0; call < calls; ++call) reference.call();
    });
  });
  sampler.run([](double /*share*/) {});
  if (!reference.verify()) fail("the kernel computed a wrong result");
  return sampler.result(id).time;
}

void answer_cases(const Node& request, Node& answer,
                  const std::function<Seconds(const RunCase& one, Seconds duration)>& visit) {
  Keys keys(request);
  const std::vector<RunCase> cases = read_run_cases(keys.required("cases"));
  const int visits = parse_count(keys.text("visits"));
  const Seconds duration{parse_quantity(keys.text("duration"), Dimension::seconds)};
  const Sampler::Progress progress = progress_on_stderr(keys.text("task"));
  std::vector<RunResult> results(cases.size());
  std::vector<std::vector<double>> times(cases.size());
  // Visits lie apart in time and in memory, so that neither a neighbour nor one unlucky set of
  // pages decides a case.
  for (int round = 0; round < visits; ++round) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      try {
        if (results[i].failure.empty()) times[i].push_back(visit(cases[i], duration).si());
      } catch (const EnvironmentError& error) {
        results[i].failure = error.what();
      }
      progress((round + static_cast<double>(i + 1) / static_cast<double>(cases.size())) / visits);
    }
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (results[i].failure.empty())
      results[i].call = {Seconds{typical_time(times[i])},
                         {Origin::measured, robust_spread(times[i]), visits}};
  }
  answer.set("results", write_run_results(results));
}

}  // namespace hetcast
