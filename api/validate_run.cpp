#include <algorithm>

#include "api/resolve.hpp"
#include "api/run_helper.hpp"
#include "api/validate_mpi.hpp"
#include "calibrate/cpu/validation_cases.hpp"
#include "calibrate/gpu/reference_cases.hpp"
#include "calibrate/host_turn.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

RunPlan cpu_plan(std::string task) { return {std::move(task), 5, 25 * millisecond}; }

class Validator {
 public:
  explicit Validator(const RunRequest& request)
      : request_(request),
        machine_(std::make_shared<const Machine>(load_machine(request.target))),
        node_(machine_->nodes.front()) {}

  Validation run() {
    const PlacementOptions& asked = request_.target.placement;
    if (asked.nodes > 1 || asked.ranks > 1 || asked.gpus > 1) {
      refuse(
          "\"--run\" times one process on one CPU or GPU; drop --nodes, --ranks and --gpus, or use "
          "--launcher or --measured");
    }
    if (runs_on_gpu()) {
      on_gpu();
    } else {
      on_cpu();
    }
    return std::move(validation_);
  }

 private:
  bool runs_on_gpu() {
    const PlacementOptions& asked = request_.target.placement;
    if (place(machine_, asked, load_workload("dot")).placement.on == Device::cpu) return false;
    const FoundGpus found = find_gpus();
    if (found.count > 0) return true;
    if (asked.on || asked.gpus || !request_.target.gpu.empty()) {
      refuse(
          "the machine does not match this host: \"{}\" has a GPU, and here {}; use --on cpu, or "
          "--measured",
          machine_->name, found.absent);
    }
    validation_.warnings.push_back("only the CPU is validated: " + found.absent);
    return false;
  }

  [[nodiscard]] std::vector<std::string> chosen_workloads(
      const std::vector<std::string>& known) const {
    std::vector<std::string> names;
    for (const std::string& name : request_.workloads) {
      if (!std::ranges::contains(known, name)) {
        refuse(
            "there is no real kernel for \"{}\" on this device; {} (for your own timings, use "
            "--measured)",
            name, suggestion(name, known));
      }
      if (!std::ranges::contains(names, name)) names.push_back(name);
    }
    return names.empty() ? known : names;
  }

  /// Errors against another machine's file would say nothing of the model.
  void check_same_cpu() {
    const RunAnswer here = run_cases(cpu_loops, {}, cpu_plan("reading this CPU"));
    if (here.device != node_.cpu.name || here.cores < node_.cpu.cores()) {
      refuse(
          "the machine does not match this host: \"{}\" has {} of \"{}\", and this process has {} "
          "of \"{}\"; run \"hetcast calibrate\" here",
          machine_->name, counted(node_.cpu.cores(), "core"), node_.cpu.name,
          counted(here.cores, "core"), here.device);
    }
    // Virtual machines give every generation of a CPU the same name.
    const std::vector<Cache>& caches = node_.cpu.classes.front().caches;
    if (!here.l2.empty() && caches.size() > 1 && here.l2 != to_text(caches[1].size.value())) {
      refuse(
          "the machine does not match this host: \"{}\" has an L2 of {}, and this CPU one of {}; "
          "run \"hetcast calibrate\" here",
          machine_->name, to_text(caches[1].size.value()), here.l2);
    }
    if (node_.calibration.host != host_name()) {
      validation_.warnings.push_back(
          fmt::format("host mismatch: the machine was calibrated on \"{}\", and this is \"{}\", "
                      "with the same kind of CPU",
                      node_.calibration.host, host_name()));
    }
  }

  void check_same_gpu(const Gpu& gpu) {
    const RunAnswer here = run_cases(gpu_kernels, {}, cpu_plan("reading this GPU"));
    if (here.cores != gpu.sm.count || (!gpu.uuid.empty() && here.device != gpu.product)) {
      refuse(
          "the machine does not match this host: \"{}\" has \"{}\" with {} SMs, and this process "
          "has \"{}\" with {}; run \"hetcast calibrate\" here",
          machine_->name, gpu.product, gpu.sm.count, here.device, here.cores);
    }
    if (here.uuid != gpu.uuid) {
      validation_.warnings.push_back(fmt::format(
          "GPU mismatch: \"{}\" was not calibrated on this \"{}\", which has as many SMs", gpu.name,
          here.device));
    }
  }

  void on_cpu() {
    const Cpu& cpu = node_.cpu;
    const std::vector<std::string> names = chosen_workloads(cpu_reference_workloads());
    validation_.target =
        fmt::format("{} ({}, {})", machine_->name, cpu.name, counted(cpu.cores(), "core"));
    check_same_cpu();
    const std::optional<int> asked = request_.target.placement.threads;
    std::vector<int> thread_counts{asked.value_or(1)};
    if (!asked && cpu.cores() > 1) thread_counts.push_back(cpu.cores());

    // One run for all the cases of a helper spreads each case's visits over the longest time.
    std::vector<RunCase> loops;
    std::vector<RunCase> products;
    for (const std::string& name : names) {
      for (const int threads : thread_counts)
        std::ranges::move(cpu_validation_cases(name, cpu, threads),
                          std::back_inserter(name == "gemm" ? products : loops));
    }
    if (!loops.empty())
      compare(loops, run_cases(cpu_loops, loops, cpu_plan("timing compiled loops")), Device::cpu);
    if (products.empty()) return;
    if (request_.workloads.empty() && !is_installed(cpu_blas)) {
      validation_.warnings.push_back(
          fmt::format("gemm is left out: it needs a build with {}", cpu_blas.needs));
      return;
    }
    const RunAnswer answer = run_cases(cpu_blas, products, cpu_plan("timing the BLAS"));
    if (answer.library != cpu.blas.library) {
      validation_.warnings.push_back(
          fmt::format("BLAS mismatch: the machine has \"{}\", and this run used \"{}\"",
                      cpu.blas.library, answer.library));
    }
    compare(products, answer, Device::cpu);
  }

  void on_gpu() {
    const Gpu& gpu = node_.gpus.front();
    std::vector<RunCase> cases;
    for (const std::string& name : chosen_workloads(gpu_reference_workloads()))
      std::ranges::move(gpu_validation_cases(name, gpu), std::back_inserter(cases));
    validation_.target = fmt::format("{} ({})", machine_->name, gpu.product);
    check_same_gpu(gpu);
    compare(cases, run_cases(gpu_kernels, cases, {"timing GPU kernels", 3, 60 * millisecond}),
            Device::gpu);
  }

  void compare(std::span<const RunCase> cases, const RunAnswer& answer, Device device) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const RunCase& one = cases[i];
      const Workload workload = load_workload(one.workload);
      const std::vector<std::string> definitions = definitions_of(one, workload);
      const std::string threads =
          device == Device::cpu ? fmt::format("threads={} ", one.threads) : "";
      ValidationCase& compared =
          validation_.cases.emplace_back(ValidationCase{.workload = one.workload,
                                                        .label = threads + join(definitions, " "),
                                                        .measured = answer.results[i].call.time,
                                                        .failure = answer.results[i].failure});
      if (!compared.failure.empty()) continue;
      forecast_both(compared, workload, parse_definitions(workload, definitions),
                    place(machine_, {.on = device, .ranks = 1, .threads = one.threads}, workload),
                    request_.model);
    }
  }

  const RunRequest& request_;
  std::shared_ptr<const Machine> machine_;
  const NodeType& node_;
  Validation validation_;
};

}  // namespace

Validation validate_run(const RunRequest& request, const Gates& gates) {
  const HostTurn turn;
  Validation validation =
      request.launcher.empty() ? Validator(request).run() : validate_mpi(request);
  judge(validation, gates);
  return validation;
}

}  // namespace hetcast
