#include "api/anchor.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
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
/// Of what starting a kernel takes beyond that. A wait or a framework can make it ten times longer.
constexpr double start_prior = 2;
/// A factor that is known less well than this is not determined.
constexpr double determined = 0.2;
/// What a factor found at small sizes is still off by at large ones.
constexpr double carrying_spread = 0.15;

/// The unknowns that phases share. Each one's own follow.
enum SharedUnknown : std::size_t { kernels, other_steps, starts };

/// The steps of one name.
struct NamedPhase {
  enum class Kind { kernel, forced_copies, other };
  Kind kind = Kind::other;
  std::vector<std::optional<Correction>*> corrections;
};

using NamedPhases = std::map<std::string, NamedPhase>;

void collect_phases(std::span<Step> steps, NamedPhases& phases) {
  const auto add = [&](const Step& step, NamedPhase::Kind kind,
                       std::optional<Correction>& correction) {
    const std::string name = phase_name(step, kind == NamedPhase::Kind::forced_copies);
    phases.try_emplace(name, kind).first->second.corrections.push_back(&correction);
  };
  for (Step& step : steps) {
    if (std::holds_alternative<KernelStep>(step.action)) {
      add(step, NamedPhase::Kind::kernel, step.correction);
      add(step, NamedPhase::Kind::forced_copies, step.copies_correction);
    } else if (!step.name.empty()) {
      add(step, NamedPhase::Kind::other, step.correction);
    }
    collect_phases(step.inner(), phases);
  }
}

using Run = std::function<Seconds(std::vector<StepCost>*)>;

struct Runs {
  std::vector<FitCase> cases;
  /// The same predictions, which also give the steps' costs.
  std::vector<Run> in_detail;
  /// Source code gives each run a workload of its own, so these are the steps of them all.
  NamedPhases phases;
};

Runs read_runs(const CasesFile& file, CaseResolver& resolver, const std::string& name,
               Model model) {
  if (file.rows.size() > most_runs)
    refuse("{} has more than {} runs; keep a few of each size", file.name, most_runs);
  Runs runs;
  std::set<const Workload*> seen;
  std::set<std::string> timed;
  for (const CsvRow& row : file.rows) {
    located(fmt::format("{}:{}", file.name, row.line), [&] {
      const CaseResolver::Case one = resolver.resolve(row);
      if (one.workload.name != name)
        refuse("the run is of {}, not of {}; remove it", one.workload.name, name);
      if (seen.insert(&one.workload).second) collect_phases(one.workload.steps, runs.phases);
      const Run run = [one, model](std::vector<StepCost>* steps) {
        return forecast({one.workload, one.arguments, one.target, model}, steps).time;
      };
      runs.cases.push_back({[run] { return run(nullptr); }, resolver.measured(row)});
      runs.in_detail.push_back(run);
      std::vector<StepCost> costs;
      run(&costs);
      for (const StepCost& cost : costs) timed.insert(phase_name(*cost.step, cost.copies));
    });
  }
  // Most kernels force no copies.
  std::erase_if(runs.phases, [&](const auto& phase) {
    return phase.second.kind == NamedPhase::Kind::forced_copies && !timed.contains(phase.first);
  });
  return runs;
}

std::vector<double> log_ratios(const std::vector<FitCase>& runs) {
  std::vector<double> ratios(runs.size());
  std::ranges::transform(runs, ratios.begin(),
                         [](const FitCase& run) { return std::log(run.measured / run.predict()); });
  return ratios;
}

bool all_runs(std::size_t /*run*/) { return true; }

/// Each phase has two knobs: its work, and then its start.
Fitter fit_phases(const Runs& runs) {
  std::vector<double> priors{shared_prior, shared_prior, start_prior};
  const auto every = std::views::iota(0UZ, runs.cases.size()) | std::ranges::to<std::vector>();
  std::vector<Knob> knobs;
  for (const NamedPhase& phase : runs.phases | std::views::values) {
    const auto setter = [&phase](Correction::Part Correction::* part) {
      return [&phase, part](double factor) {
        for (std::optional<Correction>* correction : phase.corrections)
          ((*correction ? **correction : correction->emplace()).*part).factor = factor;
      };
    };
    const bool kernel = phase.kind == NamedPhase::Kind::kernel;
    const std::size_t kind = kernel ? kernels : other_steps;
    knobs.push_back({setter(&Correction::work), {kind, priors.size()}, every});
    knobs.push_back({setter(&Correction::start),
                     {kind, priors.size(), starts},
                     kernel ? every : std::vector<std::size_t>{}});
    priors.push_back(own_prior);
  }
  std::vector<double> first(priors.size());
  first[kernels] = median(log_ratios(runs.cases));
  Fitter fitter(runs.cases, knobs, priors);
  fitter.move_to(first);
  fitter.solve(all_runs);
  return fitter;
}

void note_limits(const Runs& runs, std::map<std::string, Correction>& phases) {
  for (const Run& run : runs.in_detail) {
    std::vector<StepCost> costs;
    run(&costs);
    for (const StepCost& cost : costs)
      phases[phase_name(*cost.step, cost.copies)].limits[bottleneck(cost.estimate)] = true;
  }
}

}  // namespace

void Anchoring::apply(Workload& workload) const {
  if (phases.empty()) return;
  NamedPhases named;
  collect_phases(workload.steps, named);
  for (const auto& [name, phase] : named) {
    if (!phases.contains(name)) continue;
    for (std::optional<Correction>* correction : phase.corrections) *correction = phases.at(name);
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
  const Runs runs = read_runs(file, resolver, outline.workload.name, request.model);
  Anchoring anchoring{.sentences = resolver.finish(measured_column)};
  const Fitter fitter = fit_phases(runs);
  note_limits(runs, anchoring.phases);
  const std::vector<Fitter::Spread> spreads = fitter.posterior_spreads(all_runs);
  const auto count = static_cast<double>(runs.cases.size());
  double misfit = 0;
  for (const double ratio : log_ratios(runs.cases))
    misfit = std::hypot(misfit, ratio / std::sqrt(count));
  std::vector<std::string> found;
  std::vector<std::string> open;
  std::optional<std::size_t> clearest_start;
  for (std::size_t knob = 0; const std::string& name : runs.phases | std::views::keys) {
    const std::size_t work = knob++;
    const std::size_t start = knob++;
    Correction& phase = anchoring.phases[name];
    phase.work.factor = fitter.factor(work);
    phase.start.factor = fitter.factor(start);
    const double spread = spreads[work].posterior;
    if (fitter.matters(work)) phase.work.spread = std::hypot(spread, misfit, carrying_spread);
    if (fitter.matters(start))
      phase.start.spread =
          std::hypot(std::min(spread, spreads[start].posterior), misfit, carrying_spread);
    (spread < determined ? found : open)
        .push_back(spread < determined || fitter.matters(work)
                       ? fmt::format("{} x{:.2f}", name, phase.work.factor)
                       : name);
    if (fitter.matters(start) &&
        (!clearest_start || spreads[start].posterior < spreads[*clearest_start].posterior))
      clearest_start = start;
  }
  // All kernels' starts differ from their work by one factor, so one stands for all.
  if (clearest_start && std::abs(fitter.unknowns()[starts]) > determined) {
    (spreads[*clearest_start].posterior < determined ? found : open)
        .push_back(fmt::format("launches and forks x{:.2f}", fitter.factor(*clearest_start)));
  }
  anchoring.sentences.push_back(fmt::format("anchored on {}, which it misses by {:.0f}%{}{}",
                                            counted(count, "run"), 100 * misfit,
                                            found.empty() ? "" : ": ", join(found, ", ")));
  if (!open.empty())
    anchoring.sentences.push_back("these runs cannot determine " + join(open, ", "));
  return anchoring;
}

}  // namespace hetcast
