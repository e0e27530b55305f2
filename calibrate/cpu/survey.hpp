#pragma once

#include <functional>
#include <vector>

#include "calibrate/cpu/arena.hpp"
#include "model/machine/cpu.hpp"

namespace hetcast {

/// The probes of one calibration, and how each result becomes a figure of the CPU.
class Survey {
 public:
  enum class Keep { time, rate };
  struct Place {
    double x;
    Sampler::Id probe;
  };

  Survey(const Host& node, const Arena& memory, Sampler& probes)
      : host(node), arena(memory), sampler(probes) {}

  void store(Figure& figure, Sampler::Id probe, Keep keep);
  void store(Series& curve, std::vector<Place> places, Keep keep);
  /// Runs `step` once all is measured, after the steps and stores that came before it.
  void then(std::function<void()> step) { steps_.push_back(std::move(step)); }
  void finish() const;

  const Host& host;
  const Arena& arena;
  Sampler& sampler;

 private:
  std::vector<std::function<void()>> steps_;
};

/// Fails unless a probe computed what it should.
void check_probe(bool right, std::string_view probe);

/// The median time of one repeat from a few short runs, for sizing other probes.
[[nodiscard]] Seconds rough_time(const Probe& probe, std::size_t repeats);

// Each of these adds the probes for one part of `Cpu`, which must stay in place until `finish`.

void survey_arithmetic(Survey& survey, const CoreGroup& group, CoreClass& kind);
/// Needs the sizes of `kind.caches`. Keeps the raw curve in `sweep`.
void survey_caches(Survey& survey, const CoreGroup& group, CoreClass& kind, Series* sweep);
void survey_memory(Survey& survey, Cpu& cpu);
void survey_access(Survey& survey, Cpu& cpu, Bytes largest_window);
void survey_threads(Survey& survey, Cpu& cpu);

/// The cache sizes of `group` from a sweep, for a system that reports none.
[[nodiscard]] std::vector<CacheShape> discover_caches(const Host& host, const Arena& arena,
                                                      const CoreGroup& group);

}  // namespace hetcast
