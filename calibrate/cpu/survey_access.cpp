#include <algorithm>
#include <cmath>
#include <memory>

#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/cpu/kernels/irregular.hpp"
#include "calibrate/cpu/kernels/kernels.hpp"
#include "calibrate/cpu/survey.hpp"

namespace hetcast {
namespace {

using Keep = Survey::Keep;

/// Two lines apart, so that fetching a line's neighbour brings in no other node. Each word of a
/// node belongs to the cycle of one working set.
constexpr std::size_t node_words = 16;

/// In order, which fills the caches far sooner than a lap of the cycle would.
void read_nodes(std::span<void* const> words) {
  for (std::size_t i = 0; i < words.size(); i += node_words) asm volatile("" : : "r"(words[i]));
}

class AccessSurvey {
 public:
  AccessSurvey(Survey& survey, const Cpu& cpu, Bytes largest_window)
      : survey_(survey),
        one_(survey.host, survey.host.topology().slots(1)),
        data_(survey.arena.shares(one_.slots())[0]),
        line_(static_cast<std::size_t>(cpu.memory.line.si) / sizeof(double)),
        page_(static_cast<std::size_t>(cpu.memory.page.si) / sizeof(double)),
        cacheable_(2 * cpu.classes[0].caches.back().size.value()) {
    const Bytes smallest = cpu.classes[0].caches[0].size.value() / 3;
    windows_ =
        ladder(smallest, largest_window, (node_words - 1) / std::log2(largest_window / smallest));
  }

  void latency(Series& curve, bool huge) {
    const Bytes huge_before = huge_page_bytes();
    const Pages pages(windows_.back(), huge);
    touch(pages, one_);
    // The system may ignore a request for huge pages.
    if (huge && huge_page_bytes() - huge_before < 0.9 * windows_.back()) return;
    std::vector<Survey::Place> places;
    for (std::size_t i = 0; i < windows_.size(); i += huge ? 3 : 1) {
      places.push_back({windows_[i].si(), add_chase(one_, pages, cycle(pages, windows_[i], i),
                                                    windows_[i] < cacheable_)});
    }
    survey_.store(curve, places, Keep::time);
  }

  void domain_latencies(std::vector<NumaPath>& paths) {
    const HostTopology& topology = survey_.host.topology();
    const auto first_core = [&](int domain) {
      return Team(survey_.host, {topology.slots_in(static_cast<std::size_t>(domain))[0]});
    };
    for (int domain = 0; domain < static_cast<int>(topology.domains); ++domain) {
      const Pages pages(windows_.back());
      touch(pages, first_core(domain));
      const std::span<void*> words = cycle(pages, windows_.back(), 0);
      for (NumaPath& path : paths) {
        // Each reader starts elsewhere, so that none follows in the cached steps of another.
        const std::span<void*> start =
            words.subspan(static_cast<std::size_t>(path.cores) * node_words);
        if (path.memory == domain)
          survey_.store(path.latency, add_chase(first_core(path.cores), pages, start, false),
                        Keep::time);
      }
    }
  }

  void gathers(Series& curve) {
    std::vector<Survey::Place> places;
    for (const Bytes window : windows_) {
      const std::span<const double> data = data_.first(
          std::min(data_.size(), static_cast<std::size_t>(window.si()) / sizeof(double)));
      const auto probe = [one = one_, data, warm = window < cacheable_,
                          state = std::uint64_t{1}](std::size_t steps) mutable {
        double sum = 0;
        const Timing timing = one.time(
            [&](std::size_t /*thread*/) {
              for (int pass = 0; warm && pass < 2; ++pass)
                sum = walk_columns(data.data(), data.size() / 32 * 4, 8, 1, 0);
              sum = gather(data, steps / 2, state);
            },
            [&](std::size_t /*thread*/) { sum = gather(data, steps, state); });
        check_probe(sum == static_cast<double>(steps * gathers_per_step), "gather");
        return timing;
      };
      places.push_back({window.si(), survey_.sampler.add(probe, gathers_per_step)});
    }
    survey_.store(curve, places, Keep::time);
  }

  /// A matrix whose rows are a page and a line long, read down its columns.
  void strides(Series& curve) {
    const std::size_t pitch = page_ + line_;
    std::vector<Survey::Place> places;
    for (std::size_t i = 0; i + 1 < windows_.size(); ++i) {
      const std::size_t lines = static_cast<std::size_t>(windows_[i].si()) / sizeof(double) / line_;
      const std::size_t rows =
          std::max<std::size_t>(4, std::min(lines, data_.size() / pitch - 1) / 4 * 4);
      const std::size_t columns = std::min(lines / rows, pitch / line_);
      // Beyond the arena's pages a wider set only adds columns, and a few show where that leads.
      if (columns > 1 && i % 2 == 1) continue;
      const auto probe = [one = one_, data = data_, rows, pitch, columns, line = line_,
                          warm = windows_[i] < cacheable_](std::size_t passes) {
        double sum = 0;
        const auto walk = [&](std::size_t count) {
          for (std::size_t pass = 0; pass < count; ++pass)
            sum = walk_columns(data.data(), rows, pitch, columns, pitch / line / columns * line);
        };
        const Timing timing = one.time([&](std::size_t /*thread*/) { walk(warm ? 1 : 0); },
                                       [&](std::size_t /*thread*/) { walk(passes); });
        check_probe(sum == static_cast<double>(rows * columns), "stride");
        return timing;
      };
      places.push_back({static_cast<double>(rows * columns * line_ * sizeof(double)),
                        survey_.sampler.add(probe, static_cast<double>(rows * columns))});
    }
    survey_.store(curve, places, Keep::time);
  }

 private:
  static void touch(const Pages& pages, const Team& owner) {
    owner.run([&](std::size_t /*thread*/) { std::ranges::fill(pages.as<void*>(), nullptr); });
  }

  static std::span<void*> cycle(const Pages& pages, Bytes window, std::size_t word) {
    const std::span<void*> words =
        pages.as<void*>()
            .first(static_cast<std::size_t>(window.si()) / sizeof(void*) / node_words * node_words)
            .subspan(word);
    link_cycle(words, node_words, word + 1);
    return words;
  }

  Sampler::Id add_chase(const Team& team, const Pages& pages, std::span<void*> words, bool warm) {
    return survey_.sampler.add([team, pages, words, warm,
                                position = words[0]](std::size_t steps) mutable {
      const Timing timing = team.time(
          [&](std::size_t /*thread*/) {
            for (int pass = 0; warm && pass < 2; ++pass) read_nodes(words);
            position = chase(position, steps / 2);
          },
          [&](std::size_t /*thread*/) { position = chase(position, steps); });
      void** const reached = static_cast<void**>(position);
      check_probe(reached >= pages.as<void*>().data() && reached <= &words.back(), "pointer chase");
      return timing;
    });
  }

  Survey& survey_;
  Team one_;
  std::span<const double> data_;
  /// In doubles.
  std::size_t line_;
  std::size_t page_;
  /// Smaller working sets are read once before they are timed.
  Bytes cacheable_;
  std::vector<Bytes> windows_;
};

}  // namespace

void survey_access(Survey& survey, Cpu& cpu, Bytes largest_window) {
  AccessSurvey access(survey, cpu, largest_window);
  access.latency(cpu.access.latency, false);
  access.latency(cpu.access.huge_page_latency, true);
  access.gathers(cpu.access.gather);
  access.strides(cpu.access.strided);
  if (cpu.memory.numa.size() > 1) {
    access.domain_latencies(cpu.memory.numa);
  } else {
    survey.then([&cpu] {
      cpu.memory.numa[0].latency = {Seconds{cpu.access.latency.points.back().y},
                                    cpu.access.latency};
    });
  }
}

}  // namespace hetcast
