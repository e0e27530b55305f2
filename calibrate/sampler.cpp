#include "calibrate/sampler.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <ranges>

#include "model/statistics.hpp"

namespace hetcast {
namespace {

/// The relative error of a median at which it counts as settled, and above which it is noisy.
constexpr double settled_error = 0.01;
constexpr double noisy_error = 0.08;

/// The standard error of the median of normal samples.
double median_error(const std::vector<double>& samples) {
  return 1.2533 * robust_spread(samples) / std::sqrt(static_cast<double>(samples.size()));
}

}  // namespace

Sampler::Id Sampler::add(Probe probe, double units) {
  entries_.push_back({.probe = std::move(probe), .units = units});
  return entries_.size() - 1;
}

void Sampler::sample(Entry& entry) const {
  Timing timing = entry.probe(entry.repeats);
  while (timing.time < 0.5 * rule_.shortest_sample) {
    if (entry.repeats > (std::size_t{1} << 40))
      fail(
          "a probe takes no time however often it repeats, so the clock or the probe is broken; "
          "please report this");
    const double growth = std::clamp(rule_.shortest_sample / timing.time, 2.0, 64.0);
    entry.repeats = static_cast<std::size_t>(static_cast<double>(entry.repeats) * growth);
    timing = entry.probe(entry.repeats);
  }
  const double units = static_cast<double>(entry.repeats) * entry.units;
  (timing.disturbed ? entry.disturbed : entry.clean).push_back(timing.time.si() / units);
  if (timing.disturbed) return;
  entry.threads.resize(timing.threads.size());
  for (std::size_t i = 0; i < timing.threads.size(); ++i)
    entry.threads[i].push_back(timing.threads[i].si() / units);
}

Sampler::Id Sampler::add_often(Probe probe, double units) {
  const Id id = add(std::move(probe), units);
  entries_[id].often = true;
  return id;
}

void Sampler::sample_round() {
  constexpr int extra_passes = 4;
  Seconds last_pass = clock_();
  for (Entry& entry : entries_) {
    sample(entry);
    if (rounds_ == 0 || clock_() - last_pass < first_round_ / extra_passes) continue;
    for (Entry& other : entries_) {
      if (other.often) sample(other);
    }
    last_pass = clock_();
  }
}

bool Sampler::settled() const {
  const auto unsettled = std::ranges::count_if(
      entries_, [](const Entry& entry) { return median_error(entry.usable()) > settled_error; });
  // A few probes sit on a cache's edge, and never settle.
  return static_cast<std::size_t>(unsettled) <= entries_.size() / 10;
}

void Sampler::run(const Progress& progress) {
  const Seconds start = clock_();
  for (Seconds elapsed;;) {
    sample_round();
    const Seconds round_time = clock_() - start - elapsed;
    elapsed += round_time;
    if (++rounds_ == 1) first_round_ = round_time;
    const bool out_of_time =
        rounds_ >= rule_.least_rounds && elapsed + round_time > rule_.time_limit;
    if (out_of_time || (rounds_ >= rule_.enough_rounds && settled())) break;
    progress(std::min(elapsed / rule_.time_limit, 1.0 * rounds_ / rule_.least_rounds));
  }
  judge_host();
  progress(1);
}

Measurement Sampler::result(Id id) const {
  const Entry& entry = entries_[id];
  const std::vector<double>& samples = entry.usable();
  const bool noisy = &samples == &entry.disturbed || median_error(samples) > noisy_error;
  const double least_spread = busy() ? usual_spread(Origin::noisy) : drift();
  // The more threads, the rarer a sample in which neighbours touch none, so each gets its quartile.
  const double time = &samples == &entry.clean && !entry.threads.empty()
                          ? std::ranges::max(std::views::transform(entry.threads, typical_time))
                          : typical_time(samples);
  return {Seconds{time},
          {noisy ? Origin::noisy : Origin::measured, std::max(robust_spread(samples), least_spread),
           static_cast<int>(samples.size())}};
}

void Sampler::judge_host() {
  std::vector<double> changes{0};
  for (const Entry& entry : entries_) {
    disturbed_share_ += static_cast<double>(entry.disturbed.size()) /
                        static_cast<double>(entry.disturbed.size() + entry.clean.size()) /
                        static_cast<double>(entries_.size());
    const std::vector<double>& samples = entry.usable();
    if (samples.size() < 4) continue;
    const auto middle = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() / 2);
    changes.push_back(std::abs(
        quantile({middle, samples.end()}, 0.5) / quantile({samples.begin(), middle}, 0.5) - 1));
  }
  drift_ = quantile(changes, 0.5);
}

double typical_time(const std::vector<double>& times) { return quantile(times, 0.25); }

Seconds monotonic_time() {
  return Seconds{
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count()};
}

Sampler::Progress progress_on_stderr(std::string task) {
  return [task = std::move(task), shown = 0](double share) mutable {
    const bool terminal = ::isatty(STDERR_FILENO) != 0;
    const int percent = static_cast<int>(100 * share);
    if (!terminal && percent / 25 == shown / 25) return;
    shown = percent;
    fmt::print(stderr, "{}{}: {}%{}", terminal ? "\r" : "", task, percent,
               terminal && share < 1 ? "" : "\n");
  };
}

}  // namespace hetcast
