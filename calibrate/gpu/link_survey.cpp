#include "calibrate/gpu/link_survey.hpp"

#include <algorithm>
#include <deque>

#include "calibrate/curve_builder.hpp"
#include "model/node/links.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

/// Twice NVLink 5, the fastest link of any GPU.
constexpr ByteRate fastest_link = 1800 * gigabyte_per_second;

class LinkSurvey {
 public:
  LinkSurvey(GpuSystem& system, const SamplingRule& rule, const Sampler::Clock& clock)
      : system_(system), sampler_(rule, clock) {
    for (const GpuProperties& gpu : system.gpus()) largest_ = std::min(largest_, gpu.arena);
  }

  [[nodiscard]] Bytes largest() const { return largest_; }

  /// Adds the two directions between `a` and `b`. Sizes step by `factor`.
  void add_pair(const CopyEnd& a, const CopyEnd& b, double factor, bool pageable) {
    for (const Copy& copy : {Copy{a, b}, Copy{b, a}}) {
      Transfer& pair =
          pairs_.emplace_back(Transfer{name(copy.from), name(copy.to), static_cast<int>(a.domain)});
      add_curve({{copy}}, factor, pair.time);
      if (pageable) add_curve({.copies = {copy}, .pageable = true}, factor, pair.pageable_time);
    }
    add_total({{a, b}, {b, a}}, pairs_[pairs_.size() - 2].duplex);
  }

  void add_total(const std::vector<Copy>& copies, Parameter<ByteRate>& total) {
    const Sampler::Id id = add({copies, largest_});
    steps_.emplace_back([this, id, bytes = largest_ * static_cast<double>(copies.size()), &total] {
      total = {bytes / sampler_.result(id).time, sampler_.result(id).provenance};
    });
  }

  std::vector<Transfer> run(const Sampler::Progress& progress) {
    sampler_.run(progress);
    for (const auto& step : steps_) step();
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      pairs_[i].duplex = pairs_[i - i % 2].duplex;
      if (pairs_[i].bandwidth() > fastest_link) {
        fail(
            "copies from {} to {} measured {}, which no link allows; nothing is stored; please "
            "report this",
            pairs_[i].from, pairs_[i].to, to_text(pairs_[i].bandwidth()));
      }
    }
    return {pairs_.begin(), pairs_.end()};
  }

 private:
  [[nodiscard]] std::string name(const CopyEnd& end) const {
    return end.gpu ? gpu_name(*end.gpu)
                   : fmt::format("cpu{}", system_.domain_sockets()[end.domain]);
  }

  Sampler::Id add(const CopyTask& task) {
    return sampler_.add(
        [this, task](std::size_t repeats) { return Timing{system_.copy(task, repeats)}; });
  }

  void add_curve(CopyTask task, double factor, Series& curve) {
    std::vector<std::pair<Bytes, Sampler::Id>> points;
    for (Bytes size = kibibyte; points.empty() || points.back().first < largest_; size *= factor) {
      task.size = std::min(size, largest_);
      points.emplace_back(task.size, add(task));
    }
    steps_.emplace_back([this, points, &curve] {
      CurveBuilder builder;
      for (const auto& [size, id] : points)
        builder.add(size.si(), sampler_.result(id).time.si(), sampler_.result(id).provenance);
      curve = builder.finish();
    });
  }

  GpuSystem& system_;
  Sampler sampler_;
  Bytes largest_ = 128 * mebibyte;
  /// The steps point into it.
  std::deque<Transfer> pairs_;
  std::vector<std::function<void()>> steps_;
};

void ignore_progress(double /*share*/) {}

/// The domain from which each GPU's uploads were fastest.
std::vector<CopyEnd> best_domains(const std::vector<Transfer>& pairs, std::size_t gpus) {
  std::vector<CopyEnd> domains;
  for (std::size_t gpu = 0; gpu < gpus; ++gpu) {
    const auto best = std::ranges::max_element(pairs, {}, [&](const Transfer& pair) {
      return pair.to == gpu_name(gpu) ? pair.bandwidth() : ByteRate{};
    });
    domains.push_back({.domain = static_cast<std::size_t>(best->domain)});
  }
  return domains;
}

std::vector<Transfer> staged(std::span<const GpuPair> pairs, const std::string& reason,
                             const PeerRun& run) {
  std::vector<Transfer> transfers;
  try {
    transfers = run(pairs, false);
    for (Transfer& transfer : transfers) transfer.detour = reason;
  } catch (const EnvironmentError& error) {
    for (const auto& [a, b] : pairs) {
      const std::string detour =
          fmt::format("{}; and staged copies failed: {}", reason, error.what());
      transfers.push_back({.from = gpu_name(a), .to = gpu_name(b), .detour = detour});
      transfers.push_back({.from = gpu_name(b), .to = gpu_name(a), .detour = detour});
    }
  }
  return transfers;
}

}  // namespace

Transfers survey_host_links(GpuSystem& system, SamplingRule rule, const Sampler::Clock& clock,
                            const Sampler::Progress& progress) {
  const std::size_t gpus = system.gpus().size();
  rule.time_limit *= static_cast<double>(gpus);
  LinkSurvey alone(system, rule, clock);
  for (std::size_t gpu = 0; gpu < gpus; ++gpu) {
    for (std::size_t domain = 0; domain < system.domain_sockets().size(); ++domain) {
      alone.add_pair({.domain = domain}, {.gpu = gpu}, domain == 0 ? 8 : 512, domain == 0);
    }
  }
  Transfers transfers{.pairs = alone.run(progress)};
  transfers.pinning = {alone.largest() / system.pin(alone.largest()),
                       {Origin::measured, usual_spread(Origin::noisy), 1}};
  if (gpus == 1) return transfers;

  std::vector<Copy> uploads;
  std::vector<Copy> downloads;
  for (const CopyEnd& host : best_domains(transfers.pairs, gpus)) {
    uploads.push_back({host, {.gpu = uploads.size()}});
    downloads.push_back({uploads.back().to, host});
  }
  LinkSurvey together(system, rule, clock);
  together.add_total(uploads, transfers.all_uploads);
  together.add_total(downloads, transfers.all_downloads);
  together.run(ignore_progress);
  return transfers;
}

std::vector<Transfer> time_peers(GpuSystem& system, std::span<const GpuPair> pairs, bool direct,
                                 const Sampler::Clock& clock) {
  std::vector<Transfer> transfers;
  for (const auto& [a, b] : pairs) {
    const bool reaches = system.set_peer_access(a, b, direct);
    LinkSurvey survey(system, {millisecond, 3, 5, 100 * millisecond}, clock);
    survey.add_pair({.gpu = a}, {.gpu = b}, 512, false);
    for (Transfer& transfer : survey.run(ignore_progress)) {
      if (!reaches) transfer.detour = "the GPUs have no peer access";
      transfers.push_back(std::move(transfer));
    }
    // Some systems allow a GPU only eight peers at a time.
    system.set_peer_access(a, b, false);
  }
  return transfers;
}

std::vector<Transfer> survey_peers(std::size_t gpus, const PeerRun& run) {
  // Each failure may cost a whole deadline, and one cause usually breaks every pair.
  constexpr int most_failures = 3;
  std::vector<GpuPair> pairs;
  for (std::size_t a = 0; a < gpus; ++a) {
    for (std::size_t b = a + 1; b < gpus; ++b) pairs.push_back({a, b});
  }
  std::vector<Transfer> transfers;
  const auto keep = [&](const std::vector<Transfer>& more) {
    transfers.insert(transfers.end(), more.begin(), more.end());
  };
  int failures = 0;
  // All that are left go in one process; after a failure, they go one by one until it shows again.
  bool singly = false;
  for (std::span<const GpuPair> left = pairs; !left.empty();) {
    const std::span<const GpuPair> tried = singly ? left.first(1) : left;
    if (failures == most_failures) {
      keep(staged(left, "direct copies were not tried, since they failed between other GPUs", run));
      break;
    }
    try {
      keep(run(tried, true));
    } catch (const EnvironmentError& error) {
      singly = tried.size() > 1;
      if (singly) continue;
      ++failures;
      keep(staged(tried, fmt::format("direct copies failed: {}", error.what()), run));
    }
    left = left.subspan(tried.size());
  }
  return transfers;
}

}  // namespace hetcast
