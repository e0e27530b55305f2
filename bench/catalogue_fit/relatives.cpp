#include "bench/catalogue_fit/relatives.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/catalogue.hpp"
#include "formats/files.hpp"
#include "formats/gpu_file.hpp"
#include "formats/machine_keys.hpp"
#include "formats/yaml.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

/// Timings that stand for each source, GPU, workload and length of run, and their joint weight:
/// a publisher's thousandth shape tells less than another publisher's first.
constexpr std::size_t sampled_per_group = 100;
constexpr double group_weight = 20;

/// How far a constant may move, as a logarithm, at each of the four levels.
using Spreads = std::array<double, 4>;

std::optional<Spreads> spreads_of(const std::string& key) {
  const auto among = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return key.contains(part); });
  };
  if (among({"gpu.memory.efficiency", "gpu.memory.read_efficiency"}))
    return Spreads{0.1, 0.06, 0.05, 0.05};
  // Only early GPUs have timings of it, and they differ from the rest: loads bypass their L1.
  if (among({"gpu.sm.line_cycles"})) return Spreads{0.001, 0.4, 0.4, 0.1};
  if (among({"gpu.power.vector_energy", "gpu.power.tensor_energy"}))
    return Spreads{0.2, 0.15, 0.15, 0.1};
  if (!among({"gpu.gemm.", "gpu.conv.", "gpu.fft.", "gpu.spmv.", "gpu.softmax.", "gpu.layernorm."}))
    return std::nullopt;
  // Timings cannot tell this from their harness.
  if (among({"setup"})) return std::nullopt;
  if (among({"long_row"})) return Spreads{0.5, 0.5, 0.5, 1.5};
  if (among({".efficiency.", "streaming", "implicit", "winograd"}))
    return Spreads{0.2, 0.07, 0.06, 0.05};
  return Spreads{0.7, 0.25, 0.2, 0.15};
}

std::array<std::string, 4> levels_of(const Gpu& gpu) {
  return {"all", "family " + gpu.family, "architecture " + gpu.architecture, "gpu " + gpu.name};
}

}  // namespace

Relatives::Relatives(const Corpus& corpus) : corpus_(corpus) {
  std::vector<FitCase> cases = choose_cases();
  std::vector<Knob> knobs = make_knobs();
  fitter_ = std::make_unique<Fitter>(std::move(cases), std::move(knobs), priors_);
}

std::size_t Relatives::unknown(const std::string& name, double prior_spread) {
  const auto [entry, is_new] = names_.try_emplace(name, priors_.size());
  if (is_new) priors_.push_back(prior_spread);
  return entry->second;
}

std::vector<FitCase> Relatives::choose_cases() {
  std::map<std::string, std::vector<const PublishedTiming*>> groups;
  for (const PublishedTiming& timing : corpus_.timings) {
    groups[fmt::format("{} {} {} {}", timing.source, timing.gpu, timing.workload->name,
                       timing.is_long())]
        .push_back(&timing);
  }
  std::vector<FitCase> cases;
  for (const auto& [name, timings] : groups) {
    const PublishedTiming& first = *timings[0];
    const std::size_t count =
        std::min(timings.size(), first.is_long() ? sampled_per_group : sampled_per_group / 5);
    const double weight =
        std::min(3.0, group_weight * (first.is_long() ? 1 : 0.15) / static_cast<double>(count));
    // Microbenchmarks give rates, which hold no harness.
    const auto harness = first.family.empty()
                             ? std::nullopt
                             : std::optional(unknown(fmt::format("harness {} {} {}", first.source,
                                                                 first.gpu, first.workload->name),
                                                     harness_spread));
    for (std::size_t i = 0; i < count; ++i) {
      const PublishedTiming* timing = timings[(2 * i + 1) * timings.size() / (2 * count)];
      fitted_.push_back(timing);
      cases.push_back(
          {[timing] { return timing->predict().time; }, timing->measured, weight, harness});
    }
  }
  return cases;
}

std::vector<Knob> Relatives::make_knobs() {
  std::vector<Knob> knobs;
  for (const auto& [name, machine] : corpus_.machines) {
    std::vector<std::size_t> cases;
    for (std::size_t i = 0; i < fitted_.size(); ++i) {
      if (fitted_[i]->gpu == name) cases.push_back(i);
    }
    const auto levels = levels_of(machine->nodes[0].gpus[0]);
    for (const MachineKey& key : machine_keys(*machine)) {
      const auto spreads = spreads_of(key.name());
      if (!spreads || !key.figure->known()) continue;
      Knob& knob =
          knobs.emplace_back(Knob{.set = [figure = key.figure, prior = key.figure->si](
                                             double factor) { figure->si = prior * factor; },
                                  .cases = cases});
      for (std::size_t level = 0; level < levels.size(); ++level)
        knob.unknowns.push_back(unknown(levels.at(level) + " " + key.name(), spreads->at(level)));
      // The intervals of the left-out fits must rest on the spreads that the catalogue will have.
      static_cast<Provenance&>(*key.figure) = {Origin::fitted, spreads->back() < 0.1 ? 0.06 : 0.2};
    }
  }
  return knobs;
}

void Relatives::fit_all() {
  fitter_->solve([](std::size_t /*one*/) { return true; });
  full_fit_ = fitter_->unknowns();
}

void Relatives::fit_without(const std::string& gpu) {
  // From the priors, so that nothing of the full fit can linger.
  fitter_->move_to(std::vector<double>(priors_.size()));
  fitter_->solve([&](std::size_t one) { return fitted_[one]->gpu != gpu; });
}

void Relatives::write_one(const std::filesystem::path& folder, const Gpu& gpu, bool own) const {
  const auto levels = levels_of(gpu);
  Machine prior;
  prior.nodes.resize(1);
  prior.nodes[0].gpus = {gpu};
  Node document = Node::map();
  document.set("format", Node::of(std::to_string(format_version)));
  for (const MachineKey& key : machine_keys(prior)) {
    const auto spreads = spreads_of(key.name());
    if (!spreads || !key.figure->known()) continue;
    double offset = 0;
    for (const std::string& level : levels) {
      if (const auto found = names_.find(level + " " + key.name()); found != names_.end())
        offset += full_fit_[found->second];
    }
    // A constant that no timing touches stays an assumption.
    if (std::abs(offset) < 1e-3) continue;
    Node* place = &document;
    for (const MachineKey::Part& part : std::span(key.path).subspan(2)) {
      place->kind = Node::Kind::map;
      place = &(*place)[part.name];
    }
    place->kind = Node::Kind::map;
    place->flow = true;
    place->set("value", Node::of(format_quantity(key.figure->si * std::exp(offset),
                                                 key.measure.dimension, 3)));
    place->set("spread", Node::of(spreads->back() < 0.1 ? "6%" : "20%"));
  }
  replace_file(folder / ((own ? gpu.name : gpu.architecture) + ".yaml"),
               "# Written by hetcast-fit-catalogue.\n" + write_yaml(document));
}

void Relatives::write(const std::filesystem::path& folder) const {
  for (const std::string& name : catalogue_names(Shelf::architectures))
    write_one(folder, architecture_defaults(name, Constants::prior), false);
  for (const auto& [name, machine] : corpus_.machines)
    write_one(folder, read_gpu(find_document(name, {Shelf::gpus}, "GPU"), Constants::prior), true);
}

}  // namespace hetcast
