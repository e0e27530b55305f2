#include "api/machine_fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "predict/error_statistics.hpp"
#include "predict/fit.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

constexpr std::size_t folds = 5;
/// More cases of one workload cost time, and tell its few constants nothing new.
constexpr std::size_t most_per_workload = 250;
/// A figure that keeps more of its prior spread than this is not determined by the data.
constexpr double undetermined_share = 0.6;
/// A smaller change is not worth a figure's origin.
constexpr double least_change = 0.01;

bool contains_any(const std::string& name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
}

/// The name under which a figure moves together with others, so that a timing of one informs all.
std::string group_of(const std::string& name) {
  if (name.starts_with("gpu.memory.") && name.ends_with("efficiency")) return "gpu.memory";
  return name.contains(".bandwidth.") ? name.substr(0, name.rfind('.')) : "";
}

/// All the figures of one name, such as those of a node's eight GPUs.
struct Setting {
  std::vector<MachineKey> keys;
  std::vector<std::vector<double>> priors;

  void add(const MachineKey& key) {
    keys.push_back(key);
    std::vector<double>& values = priors.emplace_back();
    if (key.figure != nullptr) values.push_back(key.figure->si);
    if (key.series == nullptr) return;
    for (const Point& point : key.series->points) values.push_back(point.y);
  }
  void scale(double factor) const {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const MachineKey& key = keys[i];
      for (std::size_t j = 0; j < priors[i].size(); ++j) {
        (key.figure != nullptr ? key.figure->si : key.series->points[j].y) =
            std::min(priors[i][j] * factor, key.measure.at_most_one() ? 1 : HUGE_VAL);
      }
    }
  }
};

class MachineFitter {
 public:
  MachineFitter(Machine& machine, std::span<const Observation> observations, const FitRules& rules)
      : observations_(observations) {
    for (const MachineKey& key : machine_keys(machine)) {
      if (key.provenance() != nullptr && key.provenance()->known() && rules.adjustable(key))
        settings_[key.name()].add(key);
    }
    // Seeded, so that a fit repeats; shuffled, so that no order in the file lines up with the
    // folds.
    order_.resize(observations.size());
    std::ranges::iota(order_, 0);
    std::ranges::shuffle(order_, std::mt19937(1));
    std::vector<FitCase> cases = choose_cases(rules.harness);
    std::vector<Knob> knobs = make_knobs(cases.size());
    fitter_ = std::make_unique<Fitter>(std::move(cases), std::move(knobs), priors_);
  }

  MachineFit run() {
    MachineFit fit{.cases = observations_.size(), .before = errors(all_cases())};
    std::vector<ValidationCase> unseen;
    std::vector<ValidationCase> with_harness;
    for (std::size_t fold = 0; fold < folds; ++fold) {
      fitter_->move_to(std::vector<double>(priors_.size()));
      fitter_->solve([&](std::size_t one) { return chosen_[one] % folds != fold; });
      for (std::size_t turn = fold; turn < order_.size(); turn += folds) {
        unseen.push_back(judged(turn));
        with_harness.push_back(unseen.back());
        with_harness.back().predicted.time +=
            harness_of(observations_[order_[turn]].workload->name);
      }
    }
    fit.cross_validated = errors(unseen);
    fit.with_harness = errors(with_harness);
    const auto every = [](std::size_t /*one*/) { return true; };
    fitter_->solve(every);
    settle(fit, fitter_->posterior_spreads(every));
    fit.fitted = errors(all_cases());
    return fit;
  }

 private:
  std::size_t unknown(const std::string& name, double prior_spread) {
    const auto [entry, is_new] = unknowns_.try_emplace(name, priors_.size());
    if (is_new) priors_.push_back(prior_spread);
    return entry->second;
  }

  [[nodiscard]] Forecast predict(std::size_t turn) const {
    const Observation& one = observations_[order_[turn]];
    return forecast({*one.workload, one.arguments, *one.target});
  }

  [[nodiscard]] Seconds harness_of(const std::string& workload) const {
    return harnesses_.contains(workload)
               ? fitter_->unknowns()[harnesses_.at(workload)] * harness_unit
               : Seconds{};
  }

  [[nodiscard]] ValidationCase judged(std::size_t turn) const {
    return {.measured = observations_[order_[turn]].measured, .predicted = predict(turn)};
  }

  [[nodiscard]] std::vector<ValidationCase> all_cases() const {
    std::vector<ValidationCase> cases;
    for (std::size_t turn = 0; turn < order_.size(); ++turn) cases.push_back(judged(turn));
    return cases;
  }

  static ErrorSummary errors(const std::vector<ValidationCase>& cases) {
    return summarise(cases, &ValidationCase::predicted).value_or(ErrorSummary{});
  }

  std::vector<FitCase> choose_cases(bool with_harness) {
    std::map<const Workload*, std::size_t> taken;
    std::vector<FitCase> cases;
    for (std::size_t turn = 0; turn < order_.size(); ++turn) {
      const Observation& one = observations_[order_[turn]];
      if (++taken[one.workload] > most_per_workload) continue;
      chosen_.push_back(turn);
      cases.push_back({[this, turn] { return predict(turn).time; }, one.measured});
      if (with_harness && one.target->placement.on == Device::gpu && !one.workload->communicates) {
        cases.back().harness = harnesses_[one.workload->name] =
            unknown("harness of " + one.workload->name, harness_spread);
      }
    }
    return cases;
  }

  std::vector<Knob> make_knobs(std::size_t count) {
    std::vector<std::size_t> cases(count);
    std::ranges::iota(cases, 0);
    std::vector<Knob> knobs;
    for (const auto& [name, setting] : settings_) {
      const std::string group = group_of(name);
      const double spread = std::max(0.15, 2 * setting.keys[0].provenance()->spread);
      knobs.push_back({[each = &setting](double factor) { each->scale(factor); },
                       {unknown(name, group.empty() ? spread : spread / 2)},
                       cases});
      if (!group.empty()) knobs.back().unknowns.push_back(unknown(group, 0.3));
    }
    return knobs;
  }

  /// Records what changed, and puts back what hardly did.
  void settle(MachineFit& fit, const std::vector<Fitter::Spread>& spreads) {
    std::size_t next = 0;
    for (const auto& [name, setting] : settings_) {
      const std::size_t knob = next++;
      const auto [prior, posterior] = spreads[knob];
      if (fitter_->matters(knob) && posterior > undetermined_share * prior)
        fit.undetermined.push_back(name);
      if (std::abs(fitter_->factor(knob) - 1) < least_change) {
        setting.scale(1);
        continue;
      }
      for (const MachineKey& key : setting.keys)
        *key.provenance() = {Origin::fitted,
                             std::clamp(posterior, 0.02, std::max(0.02, key.provenance()->spread))};
      const MachineKey& key = setting.keys[0];
      fit.changed.push_back({{name, key.value(), key.measure.dimension, *key.provenance()},
                             setting.priors[0].back()});
    }
    for (const auto& [workload, position] : harnesses_) {
      const Seconds time = harness_of(workload);
      if (std::abs(time / microsecond) >= 1) fit.harness.emplace_back(workload, time);
    }
  }

  std::span<const Observation> observations_;
  /// Positions in `observations_`. A case's turn is its position here, and decides its fold.
  std::vector<std::size_t> order_;
  /// The turns that the fitter has.
  std::vector<std::size_t> chosen_;
  std::map<std::string, Setting> settings_;
  std::map<std::string, std::size_t> unknowns_;
  std::map<std::string, std::size_t> harnesses_;
  std::vector<double> priors_;
  std::unique_ptr<Fitter> fitter_;
};

}  // namespace

bool is_performance_figure(const MachineKey& key) {
  const std::string name = key.name();
  if (name == "nccl.simple.efficiency") return false;  // the others are relative to it
  if (key.measure.dimension == Dimension::bytes) return name.ends_with("_per_cycle");
  return !contains_any(name, {"gpu.clock", "after_ecc", "power.limit", "sweeps.", ".misses",
                              ".speed", ".scaling", "vector_bits", "load_bandwidth", "conv.setup"});
}

MachineFit fit_machine(Machine& machine, std::span<const Observation> observations,
                       const FitRules& rules) {
  MachineFit fit = MachineFitter(machine, observations, rules).run();
  fit.machine = machine.name;
  return fit;
}

}  // namespace hetcast
