#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "model/machine/parameter.hpp"

namespace hetcast {

struct Timing {
  Seconds time;
  /// A thread lost its core, to a neighbour or a quota, during the sample.
  bool disturbed = false;
  /// Each thread's own time, where none can slow another.
  std::vector<Seconds> threads;
};

/// One measured figure: the time of one unit of work.
struct Measurement {
  Seconds time;
  Provenance provenance;
};

/// Does `repeats` units of work, and times them.
using Probe = std::function<Timing(std::size_t repeats)>;

struct SamplingRule {
  /// Far above any clock's resolution.
  Seconds shortest_sample = 0.4 * millisecond;
  int least_rounds = 5;
  /// Rounds after which sampling ends if the medians have settled.
  int enough_rounds = 15;
  Seconds time_limit{10};
};

/// Samples many probes in turn, round after round, so that a passing disturbance touches a few
/// samples of each and not all samples of one.
class Sampler {
 public:
  using Clock = std::function<Seconds()>;
  /// Told the share of the work that is done.
  using Progress = std::function<void(double)>;
  using Id = std::size_t;

  Sampler(SamplingRule rule, Clock clock) : rule_(rule), clock_(std::move(clock)) {}

  /// `units` is the work in one repeat; results are per unit.
  Id add(Probe probe, double units = 1);
  /// The same, but sampled several times in each round: for short probes that much depends on.
  Id add_often(Probe probe, double units = 1);
  void run(const Progress& progress);

  [[nodiscard]] Measurement result(Id id) const;
  [[nodiscard]] int rounds() const { return rounds_; }
  [[nodiscard]] double disturbed_share() const { return disturbed_share_; }
  /// How far the typical probe's later samples lie from its earlier ones.
  [[nodiscard]] double drift() const { return drift_; }
  /// The share of the CPUs' time that other programs took while the probes ran.
  double neighbours = 0;
  [[nodiscard]] bool busy() const {
    return disturbed_share_ > 0.1 || drift_ > 0.15 || neighbours > 0.2;
  }

 private:
  struct Entry {
    Probe probe;
    double units;
    bool often = false;
    std::size_t repeats = 1;
    std::vector<double> clean;
    std::vector<double> disturbed;
    /// The clean samples of each thread, where a probe tells them apart.
    std::vector<std::vector<double>> threads;

    [[nodiscard]] const std::vector<double>& usable() const {
      return clean.size() >= 3 || disturbed.empty() ? clean : disturbed;
    }
  };

  void sample(Entry& entry) const;
  void sample_round();
  [[nodiscard]] bool settled() const;
  void judge_host();

  SamplingRule rule_;
  Clock clock_;
  std::vector<Entry> entries_;
  int rounds_ = 0;
  Seconds first_round_;
  double disturbed_share_ = 0;
  double drift_ = 0;
};

/// The lower quartile. Neighbours only ever add time, and on a shared host they touch about half of
/// the samples, so the median jumps between runs; the best sample would hide them altogether.
[[nodiscard]] double typical_time(const std::vector<double>& times);

[[nodiscard]] Seconds monotonic_time();

/// A Progress that rewrites one line of a terminal, or prints a few lines to a log.
[[nodiscard]] Sampler::Progress progress_on_stderr(std::string task);

}  // namespace hetcast
