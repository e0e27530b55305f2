#include "api/calibrate_gpus.hpp"

#include <algorithm>

#include "api/machine_fit.hpp"
#include "api/resolve.hpp"
#include "api/run_helper.hpp"
#include "calibrate/gpu/device_survey.hpp"
#include "calibrate/gpu/link_survey.hpp"
#include "calibrate/gpu/reference_cases.hpp"
#include "formats/field_reader.hpp"
#include "formats/gpu_file.hpp"
#include "model/device/gpu_resources.hpp"
#include "model/node/wiring.hpp"

namespace hetcast {
namespace {

Transfers read_transfers(const Node& answer) {
  Keys keys(Keys(answer).required("transfers"));
  Transfers transfers;
  read_fields(keys, transfers, Origin::measured);
  return transfers;
}

std::vector<Transfer> run_peers(std::span<const GpuPair> pairs, bool direct, std::size_t gpus) {
  Node request = new_message();
  request.set("task", Node::of("peers"));
  request.set("direct", Node::of(direct ? "true" : "false"));
  request.set("pairs", {.kind = Node::Kind::list});
  for (const auto& [a, b] : pairs) {
    request["pairs"].children.push_back(
        {.kind = Node::Kind::list,
         .children = {Node::of(std::to_string(a)), Node::of(std::to_string(b))}});
  }
  // Each GPU's context takes up to a few seconds, and each pair a fraction of one.
  return read_transfers(
             ask(gpu_probe, request, Seconds{static_cast<double>(10 + 3 * gpus + pairs.size())}))
      .pairs;
}

/// Libraries reach tensor instructions that portable kernels cannot, so their best rate is the
/// peak.
void adopt_best_products(Gpu& gpu, std::span<const RunCase> cases,
                         std::span<const RunResult> results) {
  EnumArray<Precision, FlopRate> best;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto& [workload, threads, precision, sizes] = cases[i];
    if (workload != "gemm") continue;
    const FlopRate rate =
        Gemm{precision, sizes.at("m"), sizes.at("n"), sizes.at("k")}.flops() / results[i].call.time;
    raise_peak(gpu, precision, {rate, from(Origin::measured)});
    best[precision] = std::max(best[precision], rate);
  }
  for (const Precision precision : product_precisions(gpu)) {
    const bool tensor = gpu.tensor[precision].known();
    if (precision == Precision::bf16 || best[precision] <= FlopRate{}) continue;
    const double share = best[precision] / gpu.matrix_peak(precision).value() /
                         sustained_share(gpu, precision, tensor);
    (tensor ? gpu.gemm.tensor : gpu.gemm.vector).efficiency[precision] = {share,
                                                                          from(Origin::fitted)};
  }
}

void calibrate_libraries(Gpu& gpu, std::size_t position, bool quick) {
  const std::vector<RunCase> cases = library_calibration_cases(gpu);
  const std::vector<RunResult> results =
      run_cases(gpu_kernels, cases,
                {fmt::format("calibrating the libraries on gpu{}", position), quick ? 1 : 3,
                 (quick ? 30 : 60) * millisecond, position})
          .results;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!results[i].failure.empty())
      fail("{} in {} on gpu{}: {}", cases[i].workload, name_of(cases[i].precision), position,
           results[i].failure);
  }
  adopt_best_products(gpu, cases, results);

  const auto machine = std::make_shared<Machine>(load_machine({.machine = "typical-host"}));
  install_gpu(machine->nodes.front(), gpu, 1);
  std::map<std::string, Workload> workloads;
  for (const char* name : {"gemm", "fft", "spmv"}) workloads.emplace(name, load_workload(name));
  const Target target = place(machine, {}, workloads.at("gemm"));
  std::vector<Observation> observations;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Workload& workload = workloads.at(cases[i].workload);
    observations.push_back({&workload,
                            parse_definitions(workload, definitions_of(cases[i], workload)),
                            &target, results[i].call.time});
  }
  const auto of_a_library = [](const MachineKey& key) {
    const std::string name = key.name();
    return name.starts_with("gpu.gemm.") || name.starts_with("gpu.fft.") ||
           name == "gpu.spmv.streaming" || name == "gpu.spmv.row_bytes";
  };
  const MachineFit fit =
      fit_machine(*machine, observations, {.adjustable = of_a_library, .harness = false});
  gpu = machine->nodes.front().gpus.front();
  gpu.conditions +=
      fmt::format("; libraries fitted to {} cases, cross-validated median error {:.1f}%", fit.cases,
                  100 * fit.cross_validated.median);
}

/// The constants of libraries that calibration does not run, which the user may have fitted.
void keep_unmeasured(Gpu& gpu, const Gpu& earlier) {
  gpu.name = earlier.name;
  gpu.conv = earlier.conv;
  gpu.softmax = earlier.softmax;
  gpu.layernorm = earlier.layernorm;
  gpu.gemm = earlier.gemm;
  gpu.fft = earlier.fft;
  gpu.spmv = earlier.spmv;
  gpu.sm.line_cycles = earlier.sm.line_cycles;
  gpu.peer_bandwidth = earlier.peer_bandwidth;
}

}  // namespace

GpuCalibration calibrate_gpus(bool quick, std::span<const Gpu> earlier,
                              std::vector<std::string>& warnings) {
  Node request = new_message();
  request.set("task", Node::of("survey"));
  request.set("quick", Node::of(quick ? "true" : "false"));
  const Node answer = ask(gpu_probe, request);
  GpuCalibration result{.transfers = read_transfers(answer)};
  for (const Node* entry : Keys(answer).required("gpus").items()) {
    Keys keys(*entry);
    Gpu& gpu = result.gpus.emplace_back(read_gpu_section(*entry, keys, Origin::measured));
    if (const auto same = std::ranges::find(earlier, gpu.uuid, &Gpu::uuid); same != earlier.end())
      keep_unmeasured(gpu, *same);
    if (gpu.memory.efficiency.origin == Origin::noisy ||
        gpu.peak[Precision::f32].origin == Origin::noisy) {
      warnings.push_back(fmt::format(
          "gpu{} never settled, so its intervals are wide; is another program using it?",
          result.gpus.size() - 1));
    }
    if (is_installed(gpu_kernels)) calibrate_libraries(gpu, result.gpus.size() - 1, quick);
  }
  if (!is_installed(gpu_kernels)) {
    warnings.push_back(
        fmt::format("no GPU library was measured, so tensor rates may be too low; build with {}",
                    gpu_kernels.needs));
  }
  const std::size_t gpus = result.gpus.size();
  for (Transfer& pair : survey_peers(gpus, [gpus](std::span<const GpuPair> pairs, bool direct) {
         return run_peers(pairs, direct, gpus);
       })) {
    if (pair.detour.contains("failed") && pair.from < pair.to)
      warnings.push_back(fmt::format("between {} and {}, {}", pair.from, pair.to, pair.detour));
    result.transfers.pairs.push_back(std::move(pair));
  }
  return result;
}

}  // namespace hetcast
