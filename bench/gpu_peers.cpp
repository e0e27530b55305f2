// Holds a calibrated GPU's rates against the best of cuBLAS and cudaMemcpy, timed now.
// Usage: hetcast-gpu-peers MACHINE_FILE

#include <algorithm>
#include <cstdio>

#include "api/hetcast.hpp"
#include "api/run_helper.hpp"
#include "calibrate/gpu/reference_cases.hpp"
#include "model/node/route.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

/// Prints `ours` beside the best rate of `cases`, each of which does `work(case)`.
template <class Rate, class Work>
void compare(const std::string& figure, Rate ours, const std::vector<RunCase>& cases,
             const Work& work) {
  const std::vector<RunResult> results =
      run_cases(gpu_kernels, cases, {figure, 3, 60 * millisecond}).results;
  Rate best;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!results[i].failure.empty()) fail("{}: {}", figure, results[i].failure);
    best = std::max(best, work(cases[i]) / results[i].call.time);
  }
  fmt::print("| {} | {} | {} | {:.2f} |\n", figure, to_text(ours), to_text(best), ours / best);
}

void run(const std::string& file) {
  const Machine machine = load_machine({.machine = file});
  const NodeType& node = machine.nodes.front();
  if (node.gpus.empty()) refuse("\"{}\" has no GPU", file);
  const Gpu& gpu = node.gpus.front();
  fmt::print("{}\n\n| Figure | Calibrated | Best peer | Ratio |\n|---|---|---|---|\n", gpu.product);

  for (const Precision precision : product_precisions(gpu)) {
    std::vector<RunCase> cases;
    for (const double time : {0.5, 2.0, 8.0, 20.0})
      cases.push_back(square_product(gpu, precision, time * millisecond, 1024));
    compare(fmt::format("{} peak, cuBLAS", name_of(precision)), gpu.matrix_peak(precision).value(),
            cases,
            [](const RunCase& one) { return Flops{2 * std::pow(one.parameters.at("m"), 3)}; });
  }
  const auto copies = [&](const std::string& figure, const std::string& kind, ByteRate ours,
                          double crossings) {
    std::vector<RunCase> cases;
    for (const double l2s : {8, 20})
      cases.push_back({.workload = kind, .parameters = {{"bytes", l2s * gpu.l2.size.si}}});
    compare(figure + ", cudaMemcpy", ours, cases,
            [&](const RunCase& one) { return crossings * Bytes{one.parameters.at("bytes")}; });
  };
  const NodeGraph graph(node);
  copies("memory copy", "device-to-device",
         gpu.memory.usable_bandwidth() * gpu.memory.efficiency.value(), 2);
  copies("upload", "host-to-device", graph.route({}, End::gpu(0)).bandwidth(), 1);
  copies("download", "device-to-host", graph.route(End::gpu(0), {}).bandwidth(), 1);
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  try {
    hetcast::run(count > 1 ? arguments[1] : "");
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 3;
  }
}
