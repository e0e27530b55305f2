#include "predict/sweep_analysis.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace hetcast {
namespace {

bool names_resources(std::string_view name) {
  return std::ranges::contains(spellings("nodes", "ranks", "gpus", "threads"), name);
}

/// The values of the names that are not `free`.
template <class Free>
std::string others_of(const Sweep& sweep, const SweepPoint& point, const Free& free) {
  std::string key;
  for (const auto& [name, value] : std::views::zip(sweep.names, point.values)) {
    if (!free(name)) (key += value) += '\n';
  }
  return key;
}

double devices_of(const Placement& placement) {
  return 1.0 * placement.nodes *
         (placement.on == Device::gpu ? placement.gpus : placement.ranks * placement.threads);
}

void add_efficiencies(Sweep& sweep, Sizes sizes) {
  std::map<std::string, const SweepPoint*> firsts;
  sweep.scaling = sizes == Sizes::global ? "strong" : "weak";
  for (SweepPoint& point : sweep.points) {
    if (!point.failure.empty()) continue;
    const SweepPoint& first =
        *firsts.try_emplace(others_of(sweep, point, names_resources), &point).first->second;
    const double ranks = 1.0 * point.placement.nodes * point.placement.ranks /
                         first.placement.nodes / first.placement.ranks;
    double work = sizes == Sizes::global ? 1 : ranks;
    // Sizes that are formulas in the nodes or ranks make a global problem grow. Padding alone does
    // not.
    if (first.flops > Flops{} && ranks > 1 && point.flops / first.flops > 0.9 * ranks) {
      work = point.flops / first.flops;
      sweep.scaling = "weak";
    }
    point.efficiency = work * (first.forecast.time / point.forecast.time) *
                       devices_of(first.placement) / devices_of(point.placement);
  }
}

}  // namespace

bool names_hardware(std::string_view name) {
  return std::ranges::contains(spellings("machine", "gpu", "network", "topology"), name);
}

void analyse_sweep(Sweep& sweep, Sizes sizes) {
  const std::vector<SweepPoint>& points = sweep.points;
  const auto valid = std::views::iota(0UZ, points.size()) |
                     std::views::filter([&](std::size_t i) { return points[i].failure.empty(); }) |
                     std::ranges::to<std::vector>();
  if (valid.empty())
    refuse("no point of the sweep can be predicted; at {}: {}", sweep.label(0), points[0].failure);
  const auto time_of = [&](std::size_t i) { return points[i].forecast.time; };
  sweep.best = std::ranges::min(valid, {}, time_of);
  if (std::ranges::any_of(sweep.names, names_resources)) add_efficiencies(sweep, sizes);
  const auto is_last = [&](const std::string& name) { return name == sweep.names.back(); };
  for (const auto [before, here] : valid | std::views::pairwise) {
    if (points[here].forecast.bottleneck != points[before].forecast.bottleneck &&
        others_of(sweep, points[here], is_last) == others_of(sweep, points[before], is_last))
      sweep.changes.push_back(here);
  }
  const std::string like_best = others_of(sweep, points[sweep.best], names_hardware);
  const auto cost_of = [&](std::size_t i) {
    return std::pair{points[i].placement.nodes, time_of(i)};
  };
  for (const std::size_t i : valid) {
    if (sweep.deadline >= points[i].forecast.high &&
        (!sweep.fewest || cost_of(i) < cost_of(*sweep.fewest)))
      sweep.fewest = i;
    if (i != sweep.best && std::ranges::any_of(sweep.names, names_hardware) &&
        others_of(sweep, points[i], names_hardware) == like_best &&
        (!sweep.rival || time_of(i) < time_of(*sweep.rival)))
      sweep.rival = i;
  }
}

}  // namespace hetcast
