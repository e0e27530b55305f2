#include "api/validate_mpi.hpp"

#include <algorithm>

#include "api/resolve.hpp"
#include "calibrate/network/launcher.hpp"
#include "calibrate/network/protocol.hpp"
#include "model/text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

class MpiValidator {
 public:
  explicit MpiValidator(const RunRequest& request)
      : request_(request),
        machine_(std::make_shared<const Machine>(load_machine(request.target))),
        validation_{.target = machine_->name} {}

  Validation run() {
    const std::vector<std::string> programs{"npb-ep", "npb-cg", "jacobi3d"};
    std::vector<std::string> patterns{"ping-pong", "allreduce", "halo", "put", "get", "accumulate"};
    if (on_gpus()) patterns.clear();
    std::vector<std::string> known = programs;
    known.append_range(patterns);
    for (const std::string& name : request_.workloads) {
      if (!std::ranges::contains(known, name))
        refuse("there is no MPI program for \"{}\"; {}", name, suggestion(name, known));
    }
    const PlacementOptions& asked = request_.target.placement;
    if (asked.hybrid || asked.gpus || asked.nodes || asked.ranks)
      refuse(
          "the MPI programs run on CPUs, or with --on gpu on a GPU for each rank that the launcher "
          "starts; drop --on hybrid, --gpus, --nodes and --ranks");
    if (on_gpus() && machine_->nodes.front().gpus.empty())
      refuse("{} has no GPU; calibrate one, or drop --on gpu", machine_->name);
    const auto is_wanted = [&](const std::string& name) {
      return request_.workloads.empty() || std::ranges::contains(request_.workloads, name);
    };
    double ranks = 2;
    for (const std::string& name : programs) {
      if (is_wanted(name)) ranks = time_program(name);
    }
    std::erase_if(patterns, std::not_fn(is_wanted));
    if (!patterns.empty() && (ranks > 1 || !request_.workloads.empty())) time_messages(patterns);
    return std::move(validation_);
  }

 private:
  [[nodiscard]] bool on_gpus() const { return request_.target.placement.on == Device::gpu; }

  ValidationCase& compare(const Workload& workload, const std::vector<std::string>& definitions,
                          const Target& target, double seconds,
                          std::vector<StepCost>* steps = nullptr) {
    const Placement& placement = target.placement;
    ValidationCase& one =
        validation_.cases.emplace_back(workload.name,
                                       fmt::format("nodes={} ranks={} {}", placement.nodes,
                                                   placement.ranks, join(definitions, " ")),
                                       Seconds{seconds});
    if (seconds <= 0)
      one.failure = fmt::format("{} {} computed a wrong result", one.workload, one.label);
    if (seconds > 0)
      forecast_both(one, workload, parse_definitions(workload, definitions), target, request_.model,
                    steps);
    return one;
  }

  /// Returns the ranks that the launcher started.
  double time_program(const std::string& name) {
    // Launchers bind a rank to one core unless they are told otherwise.
    const int threads = request_.target.placement.threads.value_or(1);
    MpiAnswer answer =
        launch(request_.launcher, name, threads, on_gpus() ? mpi_on_gpus : mpi_probe);
    const Workload workload = load_workload(name);
    const auto count = [&](const char* what) {
      return static_cast<int>(answer["all"][what].at(0).y);
    };
    PlacementOptions used{Device::cpu, count("nodes"), count("ranks")};
    if (on_gpus()) {
      used.on = Device::gpu;
      used.gpus = std::min(count("ranks"), static_cast<int>(machine_->nodes.front().gpus.size()));
    } else {
      used.threads = threads;
    }
    const Target target = place(machine_, used, workload);
    auto phases = answer[name];
    const std::vector<Point> totals = phases["total"];
    for (const char* other : {"total", "progress"}) phases.erase(other);
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const std::vector definitions =
          name == "jacobi3d"
              ? std::vector{fmt::format("n={}", totals[i].x), fmt::format("steps={}", jacobi_steps)}
              : std::vector{"class=" + format_value(totals[i].x, workload.parameters[0])};
      std::vector<StepCost> steps;
      ValidationCase& one = compare(workload, definitions, target, totals[i].y, &steps);
      for (const auto& [phase, times] : phases) {
        PhaseComparison& compared = one.phases.emplace_back(phase, Seconds{times.at(i).y});
        std::ranges::replace(compared.name, '_', ' ');
        for (const StepCost& cost : steps)
          compared.predicted += cost.step->name == compared.name ? cost.estimate.time : Seconds{};
      }
    }
    return target.fabric.ranks();
  }

  void time_messages(const std::vector<std::string>& wanted) {
    MpiAnswer answer = launch(request_.launcher, "validate", 9);
    for (const auto& [medium, nodes] : {std::pair{"shared", 1}, std::pair{"network", 2}}) {
      for (const auto& [pattern, times] : answer[medium]) {
        const std::string name = pattern == "exchange" || pattern == "periodic" ? "halo" : pattern;
        if (!std::ranges::contains(wanted, name)) continue;
        const Workload workload = load_workload(name);
        const Target target =
            place(machine_, {.on = Device::cpu, .nodes = nodes, .ranks = 2 / nodes, .threads = 1},
                  workload);
        for (const auto [bytes, time] : times) {
          std::vector<std::string> definitions{fmt::format("bytes={:.0f}", bytes)};
          if (pattern == "periodic") definitions.emplace_back("periodic=true");
          compare(workload, definitions, target, time);
        }
      }
    }
  }

  const RunRequest& request_;
  std::shared_ptr<const Machine> machine_;
  Validation validation_;
};

}  // namespace

Validation validate_mpi(const RunRequest& request) { return MpiValidator(request).run(); }

}  // namespace hetcast
