#include "api/points.hpp"

#include <algorithm>
#include <ranges>

#include "api/resolve.hpp"
#include "api/threads.hpp"
#include "formats/matrix_market.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

std::string_view root_of(std::string_view key) { return key.substr(0, key.find('.')); }

bool names_a_link(std::string_view key) {
  return std::ranges::contains(names_of(LinkKind{}), root_of(key));
}

template <class Action>
void noting_failure(SweepPoint& point, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    point.failure = error.what();
  }
}

void predict_point(SweepPoint& point, const Problem& problem, Machine& /*machine*/) {
  const Estimate run = evaluate(problem, {.transfers = false}).run;
  point.forecast = forecast_of(run);
  point.placement = problem.target.placement;
  point.flops = run.flops * problem.target.fabric.ranks();
}

}  // namespace

PointPredictor::PointPredictor(const PredictRequest& base, std::vector<std::string> names)
    : PointPredictor(base, std::move(names), std::nullopt) {}

PointPredictor::PointPredictor(const PredictRequest& base, std::vector<std::string> names,
                               std::optional<Anchoring> anchoring)
    : base_(base),
      names_(std::move(names)),
      outline_(base.workload, base.code),
      anchoring_(anchoring ? *std::move(anchoring) : anchor(base, outline_, names_)),
      arguments_(outline_.arguments_from(base.definitions)),
      assumptions_(anchoring_.sentences) {
  anchoring_.apply(outline_.workload);
  for (const std::string& name : names_) {
    if (std::ranges::count(names_, name) > 1) refuse("{} is varied twice; keep one", name);
    if (name == "set") refuse("name the key itself, as in --vary gpu.memory.bandwidth=1TB/s,2TB/s");
    kinds_.push_back(kind_of(name));
  }
}

PointPredictor::Kind PointPredictor::kind_of(const std::string& name) const {
  if (std::ranges::contains(target_option_names, name)) return Kind::option;
  if (!name.contains('.')) return Kind::parameter;
  // A function's definitions have dots too, where they name members.
  constexpr auto roots = spellings("cpu", "gpu", "copies", "nccl", "shared_memory", "network");
  return !outline_.is_function() || names_a_link(name) ||
                 std::ranges::contains(roots, root_of(name))
             ? Kind::setting
             : Kind::parameter;
}

void PointPredictor::check_count(double points) const {
  const std::size_t most = outline_.has_source() ? most_source_sizes : most_sweep_points;
  if (points > static_cast<double>(most))
    refuse("the sweep has {} points, and the limit is {}; give fewer values", points, most);
}

void PointPredictor::predict(std::span<SweepPoint> points) {
  if (outline_.has_source()) {
    pose(points, predict_point);
    return;
  }
  // Each thread loads the workload for itself, which a matrix would make dear.
  const auto may_share = [&] { return matrices_.empty() && !defines_matrix(base_.definitions); };
  std::array<std::optional<PointPredictor>, most_threads> others;
  const Use use = predict_point;
  share_among_threads(points.size(), may_share, [&](std::size_t thread, std::size_t number) {
    std::optional<PointPredictor>& other = others.at(thread);
    if (thread > 0 && !other) other.emplace(PointPredictor(base_, names_, anchoring_));
    (other ? *other : *this).pose(points.subspan(number, 1), use);
  });
  for (const std::optional<PointPredictor>& other : others) {
    if (other) name_target(other->target_name_);
  }
}

void PointPredictor::pose(std::span<SweepPoint> points, const Use& use) {
  if (outline_.has_source()) {
    // Analysed code takes much memory.
    for (const auto& some : points | std::views::chunk(256)) pose_source(some, use);
    return;
  }
  for (SweepPoint& point : points) {
    const Applied applied = apply(point);
    noting_failure(point, [&] {
      use(point, {workload(), applied.arguments, target_of(applied), base_.model},
          *applied.hardware.machine);
    });
  }
}

void PointPredictor::pose_source(std::span<SweepPoint> points, const Use& use) {
  std::vector<Outline::Size> sizes;
  std::vector<SweepPoint*> sized;
  for (SweepPoint& point : points) {
    const Applied applied = apply(point);
    std::vector<std::string> definitions = base_.definitions;
    for (const auto& [name, kind, value] : std::views::zip(names_, kinds_, point.values)) {
      if (kind == Kind::parameter) definitions.push_back(fmt::format("{}={}", name, value));
    }
    noting_failure(point, [&] {
      sizes.push_back(outline_.size_of(applied.arguments, definitions, target_of(applied)));
      sized.push_back(&point);
    });
  }
  const std::vector<Subject> subjects = outline_.subjects(sizes);
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const Applied applied = apply(*sized[i]);
    noting_failure(*sized[i], [&] {
      Target target = target_of(applied);
      Workload whole = subjects[i].read(subjects[i].document_for(target, applied.placement));
      anchoring_.apply(whole);
      use(*sized[i], {whole, applied.arguments, target, base_.model}, *applied.hardware.machine);
      // Those of other sizes differ only in their figures.
      if (assumptions_.size() == anchoring_.sentences.size())
        assumptions_.append_range(subjects[i].assumptions);
    });
  }
}

void PointPredictor::name_target(const std::string& name) {
  if (!name.empty())
    target_name_ = target_name_.empty() || target_name_ == name ? name : "several machines";
}

Arguments PointPredictor::arguments_at(const SweepPoint& point) {
  Arguments arguments = arguments_;
  for (const auto& [name, kind, value] : std::views::zip(names_, kinds_, point.values)) {
    if (kind != Kind::parameter || outline_.is_function()) continue;
    if (name == "matrix" && workload().takes_matrix) {
      if (!matrices_.contains(value)) matrices_[value] = read_matrix_structure(value);
      apply_matrix(workload(), matrices_[value], arguments);
    } else {
      const std::size_t position = parameter_position(workload(), name);
      arguments[position] = parse_argument(value, workload().parameters[position]);
    }
  }
  return arguments;
}

PointPredictor::Hardware& PointPredictor::hardware_for(const TargetOptions& options) {
  Hardware& hardware = machines_[machine_identity(options)];
  if (!hardware.machine) {
    hardware.machine = std::make_shared<Machine>(load_machine(options));
    name_target(hardware.machine->name);
  }
  return hardware;
}

PointPredictor::Applied PointPredictor::apply(const SweepPoint& point) {
  if (!machines_.empty() && std::ranges::count(kinds_, Kind::parameter) == std::ssize(kinds_))
    return {arguments_at(point), base_.target.placement, machines_.begin()->second};
  TargetOptions options = base_.target;
  for (const auto& [name, kind, value] : std::views::zip(names_, kinds_, point.values)) {
    if (kind == Kind::option) set_option(options, name, value);
  }
  Hardware& hardware = hardware_for(options);
  std::size_t next = 0;
  for (const auto& [name, kind, value] : std::views::zip(names_, kinds_, point.values)) {
    if (kind != Kind::setting) continue;
    located("--vary " + name, [&] {
      if (next == hardware.settings.size()) hardware.settings.emplace_back(*hardware.machine, name);
      hardware.settings[next++].set(value);
    });
    // A link's rate can change the routes.
    if (names_a_link(name)) hardware.last.reset();
  }
  return {arguments_at(point), options.placement, hardware};
}

const Target& PointPredictor::target_of(const Applied& applied) const {
  std::optional<Target>& last = applied.hardware.last;
  if (last && !std::ranges::contains(kinds_, Kind::option)) return *last;
  Target target =
      place(applied.hardware.machine, applied.placement, workload(), last ? &*last : nullptr);
  return last.emplace(std::move(target));
}

}  // namespace hetcast
