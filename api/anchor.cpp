#include "api/anchor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "api/case_resolver.hpp"
#include "model/statistics.hpp"
#include "model/text.hpp"
#include "predict/fit.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_runs = 1000;
/// Of the logarithm of a factor, before any run: what the phases of a kind share, and each one's
/// own.
constexpr double shared_prior = 0.7;
constexpr double own_prior = 0.15;
/// A factor that is known less well than this is not determined.
constexpr double determined = 0.2;
/// What a factor found at small sizes is still off by at large ones.
constexpr double carrying_spread = 0.15;

using NamedSteps = std::map<std::string, std::vector<Step*>>;

void collect_phases(std::span<Step> steps, NamedSteps& phases) {
  for (Step& step : steps) {
    if (!step.name.empty()) phases[step.name].push_back(&step);
    collect_phases(step.inner(), phases);
  }
}

/// Source code gives each run a workload of its own, so `phases` gets the steps of them all.
std::vector<FitCase> read_runs(const CasesFile& file, CaseResolver& resolver,
                               const std::string& name, Model model, NamedSteps& phases) {
  if (file.rows.size() > most_runs)
    refuse("{} has more than {} runs; keep a few of each size", file.name, most_runs);
  std::vector<FitCase> runs;
  std::set<const Workload*> seen;
  for (const CsvRow& row : file.rows) {
    located(fmt::format("{}:{}", file.name, row.line), [&] {
      const CaseResolver::Case one = resolver.resolve(row);
      if (one.workload.name != name)
        refuse("the run is of {}, not of {}; remove it", one.workload.name, name);
      if (seen.insert(&one.workload).second) collect_phases(one.workload.steps, phases);
      runs.push_back(
          {[one, model] { return forecast({one.workload, one.arguments, one.target, model}).time; },
           resolver.measured(row)});
      runs.back().predict();
    });
  }
  return runs;
}

std::vector<double> log_ratios(const std::vector<FitCase>& runs) {
  std::vector<double> ratios(runs.size());
  std::ranges::transform(runs, ratios.begin(),
                         [](const FitCase& run) { return std::log(run.measured / run.predict()); });
  return ratios;
}

}  // namespace

void Anchoring::apply(Workload& workload) const {
  if (phases.empty()) return;
  NamedSteps named;
  collect_phases(workload.steps, named);
  for (const auto& [name, steps] : named) {
    const auto phase = phases.find(name);
    if (phase == phases.end()) continue;
    for (Step* step : steps)
      std::tie(step->factor, step->spread) = std::tie(phase->second.factor, phase->second.spread);
  }
  // The runs have shown how far the description errs.
  workload.spread = 0;
}

Anchoring anchor(const PredictRequest& request, const Outline& outline,
                 const std::vector<std::string>& varied) {
  if (request.anchor.empty()) return {};
  // The runs used what their rows say, not the nodes and ranks that are asked about.
  CasesRequest asked{request.anchor, request.definitions, request.target};
  asked.target.placement = {.on = request.target.placement.on,
                            .hybrid = request.target.placement.hybrid};
  const CasesFile file = read_measurements(asked, measured_column);
  CaseResolver resolver(file, asked);
  resolver.adopt(request.workload, outline, varied);
  NamedSteps phases;
  const std::vector<FitCase> runs =
      read_runs(file, resolver, outline.workload.name, request.model, phases);
  Anchoring anchoring{.sentences = resolver.finish(measured_column)};
  std::vector<std::string>& sentences = anchoring.sentences;
  std::vector<std::size_t> every(runs.size());
  std::ranges::iota(every, 0);
  // Kernels share the first unknown, and all else the second.
  std::vector<double> priors{shared_prior, shared_prior};
  std::vector<Knob> knobs;
  for (const auto& [name, steps] : phases) {
    knobs.push_back(
        {[&steps](double factor) {
           for (Step* step : steps) step->factor = factor;
         },
         {std::holds_alternative<KernelStep>(steps[0]->action) ? 0UZ : 1UZ, priors.size()},
         every});
    priors.push_back(own_prior);
  }
  std::vector<double> start(priors.size());
  start[0] = median(log_ratios(runs));
  Fitter fitter(runs, knobs, priors);
  const auto all_runs = [](std::size_t /*run*/) { return true; };
  fitter.move_to(start);
  fitter.solve(all_runs);
  const std::vector<Fitter::Spread> spreads = fitter.posterior_spreads(all_runs);
  double misfit = 0;
  for (const double ratio : log_ratios(runs))
    misfit = std::hypot(misfit, ratio / std::sqrt(runs.size()));
  std::vector<std::string> found;
  std::vector<std::string> open;
  for (std::size_t knob = 0; const auto& [name, steps] : phases) {
    const double spread = spreads[knob].posterior;
    (spread < determined ? found : open)
        .push_back(spread < determined || fitter.matters(knob)
                       ? fmt::format("{} x{:.2f}", name, fitter.factor(knob))
                       : name);
    anchoring.phases[name].factor = fitter.factor(knob);
    if (fitter.matters(knob))
      anchoring.phases[name].spread = std::hypot(spread, misfit, carrying_spread);
    ++knob;
  }
  sentences.push_back(fmt::format("anchored on {}, which it misses by {:.0f}%{}{}",
                                  counted(static_cast<double>(runs.size()), "run"), 100 * misfit,
                                  found.empty() ? "" : ": ", join(found, ", ")));
  if (!open.empty()) sentences.push_back("these runs cannot determine " + join(open, ", "));
  return anchoring;
}

}  // namespace hetcast
