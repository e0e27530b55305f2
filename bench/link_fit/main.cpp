// Fits the usual costs of copies and of NCCL to published timings, and judges each source by a fit
// that left it out. Usage: hetcast-fit-links DATA_FOLDER [--cases]

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <set>

#include "bench/link_fit/timings.hpp"
#include "formats/machine_keys.hpp"
#include "model/quantity_text.hpp"
#include "predict/fit.hpp"

namespace hetcast {
namespace {

/// Where every fit starts, so that none knows the built-in values: round figures, and the
/// latencies of NCCL's own tuning model.
const std::map<std::string, double>& starting_values() {
  static const std::map<std::string, double> values{{"copies.peer_startup", 2e-6},
                                                    {"copies.staged_startup", 15e-6},
                                                    {"copies.pageable_startup", 10e-6},
                                                    {"copies.staged", 0.9},
                                                    {"copies.through_root", 0.95},
                                                    {"copies.across_sockets", 0.9},
                                                    {"nccl.ll.startup", 6.6e-6},
                                                    {"nccl.ll.nvlink_step", 0.6e-6},
                                                    {"nccl.ll.pcie_step", 1e-6},
                                                    {"nccl.ll.network_step", 2.7e-6},
                                                    {"nccl.ll.efficiency", 0.4},
                                                    {"nccl.ll128.startup", 14e-6},
                                                    {"nccl.ll128.nvlink_step", 1.9e-6},
                                                    {"nccl.ll128.pcie_step", 2.5e-6},
                                                    {"nccl.ll128.network_step", 4e-6},
                                                    {"nccl.ll128.efficiency", 0.9},
                                                    {"nccl.simple.startup", 8.4e-6},
                                                    {"nccl.simple.nvlink_step", 3.4e-6},
                                                    {"nccl.simple.pcie_step", 5.7e-6},
                                                    {"nccl.simple.network_step", 14e-6},
                                                    {"nccl.direct", 0.9},
                                                    {"nccl.switched", 0.9},
                                                    {"nccl.pcie", 0.9},
                                                    {"nccl.network", 0.9},
                                                    {"nccl.tree", 0.9},
                                                    {"nccl.switch_reduction", 0.8},
                                                    {"nccl.local_copy", 0.3},
                                                    {"duplex to PCIe 4", 0.85},
                                                    {"duplex from PCIe 5", 0.85}};
  return values;
}

std::map<std::string, std::vector<Figure*>> figures_of(LinkCorpus& corpus) {
  std::map<std::string, std::vector<Figure*>> figures;
  for (const auto& [name, machine] : corpus.machines) {
    for (const MachineKey& key : link_cost_keys(machine->nodes[0])) {
      // The same engines start both kinds of copy.
      figures[key.name() == "copies.host_startup" ? "copies.peer_startup" : key.name()].push_back(
          key.figure);
    }
    for (Link& link : machine->nodes[0].links) {
      if (link.duplex.known())
        figures[link.bandwidth.si > 40e9 ? "duplex from PCIe 5" : "duplex to PCIe 4"].push_back(
            &link.duplex);
    }
  }
  return figures;
}

void print_scores(const std::map<std::string, std::vector<ValidationCase>>& scores) {
  fmt::print("\n| Timings | Cases | Median error | p90 | Coverage |\n|---|---|---|---|---|\n");
  for (const auto& [family, cases] : scores) {
    const ErrorSummary errors =
        summarise(cases, &ValidationCase::predicted).value_or(ErrorSummary{});
    fmt::print(
        "| {} | {} | {:.1f}% | {:.0f}% | {} |\n", family, cases.size(), 100 * errors.median,
        100 * errors.p90,
        family.starts_with("collectives") ? fmt::format("{:.0f}%", 100 * errors.coverage) : "");
  }
}

/// The copies' costs are fitted to copies alone, and NCCL's then to collectives.
Fitter fitter_for(bool nccl, const std::vector<LinkTiming>& timings,
                  std::map<std::string, std::vector<Figure*>>& figures) {
  std::vector<FitCase> cases;
  for (const LinkTiming& timing : timings) {
    // Large messages matter most, and a long sweep of one host should not outvote the others.
    double weight = timing.family.ends_with("under 16 MiB") ? 0.3 : 1;
    if (timing.family == "host copies") weight = 0.02;
    const bool own = timing.family.starts_with("collectives") == nccl;
    cases.push_back({[&timing, own] { return own ? timing.predict().time : timing.measured; },
                     timing.measured, weight});
  }
  std::vector<std::size_t> every(cases.size());
  std::ranges::iota(every, 0);
  std::vector<Knob> knobs;
  std::vector<double> priors;
  for (const auto& [name, start] : starting_values()) {
    if (name.starts_with("nccl") != nccl) continue;
    const auto set = [each = figures[name], value = start](double factor) {
      for (Figure* figure : each) figure->si = std::min(1.0, value * factor);
    };
    set(1);
    knobs.push_back({set, {knobs.size()}, every});
    priors.push_back(start < 0.5 ? 0.3 : 0.1);
  }
  return {cases, knobs, priors};
}

void fit_links(const std::filesystem::path& data, bool each_case) {
  LinkCorpus corpus = read_link_corpus(data);
  const std::vector<LinkTiming>& timings = corpus.timings;
  auto figures = figures_of(corpus);
  std::array fitters{fitter_for(false, timings, figures), fitter_for(true, timings, figures)};
  const auto fit_without = [&](const std::string& source) {
    for (Fitter& fitter : fitters) {
      fitter.move_to(std::vector<double>(fitter.unknowns().size()));
      fitter.solve([&](std::size_t one) { return timings[one].source != source; });
    }
  };
  std::set<std::string> sources;
  for (const LinkTiming& timing : timings) sources.insert(timing.source);
  std::map<std::string, std::vector<ValidationCase>> scores;
  for (const std::string& source : sources) {
    fit_without(source);
    for (const LinkTiming& timing : timings) {
      if (timing.source != source) continue;
      const ValidationCase one{.measured = timing.measured, .predicted = timing.predict()};
      scores[timing.family].push_back(one);
      scores[timing.family.starts_with("collectives")
                 ? timing.family.substr(0, timing.family.rfind(','))
                 : "all copies"]
          .push_back(one);
      if (each_case)
        fmt::print("{}: {}{:+.0f}%\n", timing.family, timing.label,
                   100 * one.error_of(one.predicted));
    }
  }
  fit_without("");
  for (const auto& [name, start] : starting_values())
    fmt::print("{}: {:.3g}\n", name, figures[name][0]->si);
  print_scores(scores);
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  try {
    hetcast::fit_links(count > 1 ? arguments[1] : "", count > 2);
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 2;
  }
}
