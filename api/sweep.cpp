#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <future>
#include <ranges>
#include <set>

#include "api/anchor.hpp"
#include "api/resolve.hpp"
#include "api/subject.hpp"
#include "formats/catalogue.hpp"
#include "formats/machine_keys.hpp"
#include "formats/matrix_market.hpp"
#include "formats/workload_file.hpp"
#include "predict/prediction.hpp"
#include "predict/sweep_analysis.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_points = 1'000'000;
/// Each point of source code is compiled anew.
constexpr std::size_t most_source_points = 200;
/// More threads join a sweep that has run this long. A login node is shared, so they are few.
constexpr std::chrono::milliseconds long_sweep{10};
constexpr unsigned most_threads = 8;

enum class AxisKind { option, parameter, setting };

struct Axis : Varied {
  AxisKind kind = AxisKind::parameter;
};

/// One machine of a sweep. The varied keys are set in place.
struct Hardware {
  std::shared_ptr<Machine> machine;
  std::vector<MachineSetting> settings;
  std::optional<Target> last;
};

/// Every count at first, then steps of 1%, and every power of two.
std::vector<std::string> node_counts() {
  std::set<int> counts;
  for (int count = 1; count <= 1 << 17; count = std::max(count + 1, count + count / 100))
    counts.insert(count);
  for (int count = 1; count <= 1 << 17; count *= 2) counts.insert(count);
  return counts | std::views::transform([](int count) { return std::to_string(count); }) |
         std::ranges::to<std::vector>();
}

class Sweeper {
 public:
  explicit Sweeper(const PredictRequest& base) : base_(base) {
    if (base_.workload.empty()) return;
    Node document = find_document(base_.workload, {Shelf::workloads}, "workload");
    if (!has_source_steps(document))
      workload_ = std::make_unique<Workload>(read_workload(document));
  }

  std::vector<SweepPoint> each(std::vector<Varied> varied) {
    for (Varied& one : varied) add_axis(std::move(one));
    const std::size_t count = axes_.empty() ? 1 : axes_[0].values.size();
    for (const Axis& axis : axes_) {
      if (axis.values.size() != count)
        refuse("{} has {} values, and {} has {}; give as many of each", axis.name,
               axis.values.size(), axes_[0].name, count);
    }
    predict_points(static_cast<double>(count), false);
    return std::move(sweep_.points);
  }

  Sweep grid(const SweepRequest& request) {
    for (const std::string& text : request.vary) {
      located("--vary " + text, [&] {
        if (!text.contains('=')) refuse("write name=values, such as nodes=1:64:x2");
        const auto [name, range] = split_definition(text);
        add_axis({name, expand_range(range, most_points)});
      });
    }
    const bool finds_nodes = request.deadline &&
                             !std::ranges::contains(axes_, "nodes", &Axis::name) &&
                             !base_.target.placement.nodes;
    if (finds_nodes) add_axis({"nodes", node_counts()});
    if (axes_.empty())
      refuse("sweep needs --vary, such as --vary nodes=1:64:x2, or --within 10min");
    sweep_.deadline = request.deadline;
    double points = 1;
    for (const Axis& axis : axes_) points *= static_cast<double>(axis.values.size());
    predict_points(points, true);
    analyse_sweep(sweep_, sizes_);
    if (finds_nodes) keep_telling_counts();
    if (workload_) {
      if (sweep_.rival) sweep_.undecided_by = reversing_values(sweep_.best, *sweep_.rival);
      const auto [arguments, target] = resolve(sweep_.points[sweep_.fewest.value_or(sweep_.best)]);
      if (workload_->communicates)
        sweep_.assumptions.append_range(network_assumptions(target.fabric));
    }
    return std::move(sweep_);
  }

 private:
  void add_axis(Varied varied) {
    if (std::ranges::contains(axes_, varied.name, &Axis::name))
      refuse("{} is varied twice; keep one", varied.name);
    Axis& axis = axes_.emplace_back(std::move(varied));
    if (std::ranges::contains(target_option_names, axis.name)) axis.kind = AxisKind::option;
    if (axis.name.contains('.') && base_.code.function.empty()) axis.kind = AxisKind::setting;
    if (axis.name == "set")
      refuse("name the key itself, as in --vary gpu.memory.bandwidth=1TB/s,2TB/s");
    sweep_.names.push_back(axis.name);
  }

  void predict_points(double count, bool crossed) {
    const std::size_t most = workload_ ? most_points : most_source_points;
    if (count > static_cast<double>(most))
      refuse("the sweep has {} points, and the limit is {}; give fewer values", count, most);
    sweep_.points.resize(static_cast<std::size_t>(count));
    if (workload_) {
      arguments_ = parse_definitions(*workload_, base_.definitions);
      if (!base_.anchor.empty()) sweep_.assumptions = anchor(base_, *workload_);
      sweep_.workload = workload_->name;
      sizes_ = workload_->sizes;
    }
    for (std::size_t number = 0; SweepPoint & point : sweep_.points) {
      point.values.resize(axes_.size());
      std::size_t rest = number++;
      for (std::size_t i = axes_.size(); i-- > 0; rest /= crossed ? axes_[i].values.size() : 1)
        point.values[i] = axes_[i].values[rest % axes_[i].values.size()];
    }
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<std::string>> others;
    // Each thread loads the workload for itself, which an anchor or a matrix would make dear.
    bool may_share =
        workload_ && base_.anchor.empty() && !std::ranges::contains(axes_, "matrix", &Axis::name);
    const auto start = std::chrono::steady_clock::now();
    while (predict_some(sweep_.points, next)) {
      if (!may_share || std::chrono::steady_clock::now() - start < long_sweep) continue;
      may_share = false;
      for (unsigned i = 1; i < std::min(most_threads, std::thread::hardware_concurrency()); ++i)
        others.push_back(std::async([&] { return assist(next); }));
    }
    for (std::future<std::string>& other : others) name_target(other.get());
  }

  /// Returns whether points are left.
  bool predict_some(std::span<SweepPoint> points, std::atomic<std::size_t>& next) {
    constexpr std::size_t batch = 16;
    const std::size_t first = next.fetch_add(batch);
    for (std::size_t i = first; i < std::min(points.size(), first + batch); ++i)
      predict_point(points[i]);
    return first + batch < points.size();
  }

  /// Runs in a thread of its own, and returns the name of the target that it saw.
  std::string assist(std::atomic<std::size_t>& next) {
    Sweeper own(base_);
    for (const Axis& axis : axes_) own.add_axis({axis.name});
    own.arguments_ = arguments_;
    while (own.predict_some(sweep_.points, next)) {
    }
    return own.sweep_.target;
  }

  void name_target(const std::string& name) {
    if (!name.empty())
      sweep_.target = sweep_.target.empty() || sweep_.target == name ? name : "several machines";
  }

  /// A value that is wrong in itself stops the sweep, unlike a point that cannot run.
  std::pair<Arguments, Hardware*> prepare(const SweepPoint& point, TargetOptions& options) {
    Arguments arguments = arguments_;
    for (const auto& [axis, value] : std::views::zip(axes_, point.values)) {
      if (axis.kind == AxisKind::option) set_option(options, axis.name, value);
      if (axis.kind != AxisKind::parameter || !workload_) continue;
      if (axis.name == "matrix" && workload_->takes_matrix) {
        if (!matrices_.contains(value)) matrices_[value] = read_matrix_structure(value);
        apply_matrix(*workload_, matrices_[value], arguments);
      } else {
        const std::size_t position = parameter_position(*workload_, axis.name);
        arguments[position] = parse_argument(value, workload_->parameters[position]);
      }
    }
    if (only_hardware_ != nullptr) return {std::move(arguments), only_hardware_};
    Hardware& hardware = machines_[machine_identity(options)];
    if (std::ranges::all_of(axes_,
                            [](const Axis& axis) { return axis.kind == AxisKind::parameter; }))
      only_hardware_ = &hardware;
    if (!hardware.machine) {
      hardware.machine = std::make_shared<Machine>(load_machine(options));
      name_target(hardware.machine->name);
    }
    std::size_t next = 0;
    for (const auto& [axis, value] : std::views::zip(axes_, point.values)) {
      if (axis.kind != AxisKind::setting) continue;
      located("--vary " + axis.name, [&] {
        if (next == hardware.settings.size())
          hardware.settings.emplace_back(*hardware.machine, axis.name);
        hardware.settings[next++].set(value);
      });
      // A link's rate can change the routes.
      if (std::ranges::contains(names_of(LinkKind{}), axis.name.substr(0, axis.name.find('.'))))
        hardware.last.reset();
    }
    return {std::move(arguments), &hardware};
  }

  const Target& place_on(Hardware& hardware, const TargetOptions& options) const {
    if (only_hardware_ != nullptr && hardware.last) return *hardware.last;
    return *(hardware.last = place(hardware.machine, options.placement, *workload_,
                                   hardware.last ? &*hardware.last : nullptr));
  }

  std::pair<Arguments, Target> resolve(const SweepPoint& point) {
    TargetOptions options = base_.target;
    auto [arguments, hardware] = prepare(point, options);
    return {std::move(arguments), place_on(*hardware, options)};
  }

  void predict_point(SweepPoint& point) {
    TargetOptions options = base_.target;
    const auto [arguments, hardware] = prepare(point, options);
    try {
      if (!workload_) return predict_source(point, options);
      const Target& target = place_on(*hardware, options);
      const Estimate run =
          evaluate({*workload_, arguments, target, base_.model}, {.transfers = false}).run;
      point.forecast = forecast_of(run);
      point.placement = target.placement;
      point.flops = run.flops * target.fabric.ranks();
    } catch (const InputError& error) {
      point.failure = error.what();
    }
  }

  void predict_source(SweepPoint& point, const TargetOptions& options) {
    PredictRequest request = base_;
    request.target = options;
    for (const auto& [axis, value] : std::views::zip(axes_, point.values)) {
      if (axis.kind != AxisKind::option)
        (axis.kind == AxisKind::setting ? request.target.settings : request.definitions)
            .push_back(axis.name + "=" + value);
    }
    const Prediction prediction = predict(request);
    std::tie(point.forecast, point.placement, point.flops, sweep_.workload, sizes_) =
        std::tie(prediction.forecast, prediction.target.placement, prediction.flops,
                 prediction.workload, prediction.sizes);
  }

  /// Of the counts that were tried only to find the fewest, that one and the powers of two up to
  /// it.
  void keep_telling_counts() {
    const std::size_t answer = sweep_.fewest.value_or(sweep_.best);
    const int nodes = sweep_.points[answer].placement.nodes;
    std::erase_if(sweep_.points, [&](const SweepPoint& point) {
      const int count = point.placement.nodes;
      return !point.failure.empty() ||
             (count != nodes &&
              (count > 2 * nodes || !std::has_single_bit(static_cast<unsigned>(count))));
    });
    sweep_.changes.clear();
    sweep_.fewest = sweep_.rival = std::nullopt;
    analyse_sweep(sweep_, sizes_);
  }

  /// By name and value.
  using AssumedKeys = std::map<std::pair<std::string, double>, std::vector<MachineKey>>;

  AssumedKeys assumed_by(const Target& one, const Target& other) {
    AssumedKeys assumed;
    for (auto& [identity, hardware] : machines_) {
      if (hardware.machine != one.machine && hardware.machine != other.machine) continue;
      for (const MachineKey& key : machine_keys(*hardware.machine)) {
        if (key.provenance() != nullptr && key.provenance()->origin == Origin::assumed)
          assumed[{key.name(),
                   key.figure != nullptr ? key.figure->si : key.series->points.back().y}]
              .push_back(key);
      }
    }
    return assumed;
  }

  /// Moves each assumed value to both ends of its 90% interval. One that both machines assume alike
  /// moves in both.
  std::vector<std::string> reversing_values(std::size_t best, std::size_t rival) {
    const std::array sides{resolve(sweep_.points[best]), resolve(sweep_.points[rival])};
    const auto time_of = [&](std::size_t side) {
      return forecast({*workload_, sides.at(side).first, sides.at(side).second, base_.model}).time;
    };
    std::set<std::string> names;
    for (const auto& [identity, keys] : assumed_by(sides[0].second, sides[1].second)) {
      for (const double direction : {-1.0, 1.0}) {
        double factor =
            std::exp(direction * deviations_for_90_percent * keys[0].provenance()->spread);
        if (keys[0].measure.at_most_one() && identity.second > 0)
          factor = std::min(factor, 1 / identity.second);
        for (const MachineKey& key : keys) key.scale(factor);
        try {
          if (time_of(0) > 1.0001 * time_of(1)) names.insert(identity.first);
        } catch (const InputError&) {
          names.insert(identity.first);  // the problem may not even fit
        }
        for (const MachineKey& key : keys) key.scale(1 / factor);
      }
    }
    return {names.begin(), names.end()};
  }

  const PredictRequest& base_;
  std::vector<Axis> axes_;
  /// Where only parameters vary, the one that all points share.
  Hardware* only_hardware_ = nullptr;
  /// None for source code.
  std::unique_ptr<Workload> workload_;
  Arguments arguments_;
  Sizes sizes_ = Sizes::per_rank;
  std::map<std::string, Hardware> machines_;
  std::map<std::string, std::map<std::string, double>> matrices_;
  Sweep sweep_;
};

}  // namespace

Sweep sweep(const SweepRequest& request) { return Sweeper(request.base).grid(request); }

std::vector<SweepPoint> predict_each(const PredictRequest& request, std::vector<Varied> varied) {
  return Sweeper(request).each(std::move(varied));
}

}  // namespace hetcast
