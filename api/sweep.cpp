#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <set>

#include "api/points.hpp"
#include "api/resolve.hpp"
#include "model/statistics.hpp"
#include "predict/prediction.hpp"
#include "predict/sweep_analysis.hpp"

namespace hetcast {
namespace {

constexpr int most_nodes_tried = 1 << 17;

std::vector<std::string> names_in(const std::vector<Varied>& axes) {
  return {std::from_range, std::views::transform(axes, &Varied::name)};
}

/// Every combination; the last axis varies fastest.
std::vector<SweepPoint> predict_grid(PointPredictor& predictor, const std::vector<Varied>& axes) {
  double count = 1;
  for (const Varied& axis : axes) count *= static_cast<double>(axis.values.size());
  predictor.check_count(count);
  std::vector<SweepPoint> points(static_cast<std::size_t>(count));
  for (std::size_t number = 0; SweepPoint & point : points) {
    point.values.resize(axes.size());
    std::size_t rest = number++;
    for (std::size_t i = axes.size(); i-- > 0; rest /= axes[i].values.size())
      point.values[i] = axes[i].values[rest % axes[i].values.size()];
  }
  predictor.predict(points);
  return points;
}

/// Every power of two; and between `low` and `high`, every count at first and then steps of 1%.
std::vector<std::string> node_counts(int low, int high) {
  std::set<int> counts;
  for (int count = 1; count <= std::min(high, most_nodes_tried);
       count += std::max(1, count / 100)) {
    if (count >= low) counts.insert(count);
  }
  for (int count = 1; count <= most_nodes_tried; count *= 2) counts.insert(count);
  return {std::from_range,
          std::views::transform(counts, [](int count) { return std::to_string(count); })};
}

/// Tries the powers of two, which make the best grids, and then the counts about the one that
/// answers. Keeps the answer, and the powers of two up to twice that.
void find_fewest_nodes(Sweep& sweep, PointPredictor& predictor, std::vector<Varied>& axes) {
  const Sizes sizes = predictor.workload().sizes;
  const auto answer = [&](std::vector<SweepPoint> points) {
    Sweep trial{.names = sweep.names, .points = std::move(points), .deadline = sweep.deadline};
    analyse_sweep(trial, sizes);
    return std::pair{trial.points[trial.fewest.value_or(trial.best)].placement.nodes,
                     trial.fewest.has_value()};
  };
  const auto failed = [](const SweepPoint& point) { return !point.failure.empty(); };
  axes.back().values = node_counts(0, 0);
  if (const auto coarse = predict_grid(predictor, axes); std::ranges::all_of(coarse, failed)) {
    axes.back().values = node_counts(1, most_nodes_tried);
  } else {
    const auto [nodes, in_time] = answer(coarse);
    axes.back().values = node_counts(nodes / 2, in_time ? nodes : 2 * nodes);
  }
  sweep.points = predict_grid(predictor, axes);
  const int nodes = answer(sweep.points).first;
  std::erase_if(sweep.points, [&](const SweepPoint& point) {
    const int count = point.placement.nodes;
    return failed(point) ||
           (count != nodes &&
            (count > 2 * nodes || !std::has_single_bit(static_cast<unsigned>(count))));
  });
}

/// A point's problem, kept for further questions.
struct Posed {
  Workload workload;
  Arguments arguments;
  Target target;
  Machine* machine;
};

/// Moves each assumed value to both ends of its 90% interval. One that both machines assume alike
/// moves in both.
std::vector<std::string> reversing_values(const Posed& best, const Posed& rival, Model model) {
  std::map<std::pair<std::string, double>, std::vector<MachineKey>> assumed;
  for (Machine* machine : std::set{best.machine, rival.machine}) {
    for (const MachineKey& key : machine_keys(*machine)) {
      if (key.provenance() != nullptr && key.provenance()->origin == Origin::assumed)
        assumed[{key.name(), key.value()}].push_back(key);
    }
  }
  const auto time_of = [&](const Posed& side) {
    return forecast({side.workload, side.arguments, side.target, model}).time;
  };
  std::set<std::string> names;
  for (const auto& [identity, keys] : assumed) {
    for (const double direction : {-1.0, 1.0}) {
      double factor =
          std::exp(direction * deviations_for_90_percent * keys[0].provenance()->spread);
      if (keys[0].measure.at_most_one() && identity.second > 0)
        factor = std::min(factor, 1 / identity.second);
      for (const MachineKey& key : keys) key.scale(factor);
      try {
        if (time_of(best) > 1.0001 * time_of(rival)) names.insert(identity.first);
      } catch (const InputError&) {
        names.insert(identity.first);  // the problem may not even fit
      }
      for (const MachineKey& key : keys) key.scale(1 / factor);
    }
  }
  return {names.begin(), names.end()};
}

/// Adds what the answer assumes, and what could reverse its ranking.
void add_doubts(Sweep& sweep, PointPredictor& predictor, Model model) {
  sweep.assumptions = predictor.assumptions();
  if (!predictor.workload().communicates && !sweep.rival) return;
  // The last two leave their machines with their own settings.
  std::vector points{sweep.points[sweep.fewest.value_or(sweep.best)]};
  if (sweep.rival)
    points.append_range(std::array{sweep.points[sweep.best], sweep.points[*sweep.rival]});
  std::vector<Posed> posed;
  predictor.pose(points, [&](SweepPoint& /*point*/, const Problem& problem, Machine& machine) {
    posed.push_back({problem.workload, problem.arguments, problem.target, &machine});
  });
  if (predictor.workload().communicates)
    sweep.assumptions.append_range(network_assumptions(posed.at(0).target.fabric));
  if (sweep.rival) sweep.undecided_by = reversing_values(posed.at(1), posed.at(2), model);
}

}  // namespace

Sweep sweep(const SweepRequest& request) {
  std::vector<Varied> axes;
  for (std::size_t room = most_sweep_points; const std::string& text : request.vary) {
    located("--vary " + text, [&] {
      if (!text.contains('=')) refuse("write name=values, such as nodes=1:64:x2");
      const auto [name, range] = split_definition(text);
      axes.push_back({name, expand_range(range, room)});
      room /= axes.back().values.size();
    });
  }
  const bool finds_nodes = request.deadline &&
                           !std::ranges::contains(axes, "nodes", &Varied::name) &&
                           !request.base.target.placement.nodes;
  if (finds_nodes) axes.push_back({"nodes"});
  if (axes.empty()) refuse("sweep needs --vary, such as --vary nodes=1:64:x2, or --within 10min");
  Sweep result{.names = names_in(axes), .deadline = request.deadline};
  PointPredictor predictor(request.base, result.names);
  if (finds_nodes) {
    find_fewest_nodes(result, predictor, axes);
  } else {
    result.points = predict_grid(predictor, axes);
  }
  analyse_sweep(result, predictor.workload().sizes);
  result.workload = predictor.workload().name;
  result.target = predictor.target_name();
  add_doubts(result, predictor, request.base.model);
  return result;
}

std::vector<SweepPoint> predict_each(const PredictRequest& request, std::vector<Varied> varied) {
  PointPredictor predictor(request, names_in(varied));
  const std::size_t count = varied.empty() ? 1 : varied[0].values.size();
  predictor.check_count(static_cast<double>(count));
  std::vector<SweepPoint> points(count);
  for (Varied& axis : varied) {
    if (axis.values.size() != count)
      refuse("{} has {} values, and {} has {}; give as many of each", axis.name, axis.values.size(),
             varied[0].name, count);
    for (const auto& [point, value] : std::views::zip(points, axis.values)) {
      point.values.reserve(varied.size());
      point.values.push_back(std::move(value));
    }
  }
  predictor.predict(points);
  return points;
}

}  // namespace hetcast
