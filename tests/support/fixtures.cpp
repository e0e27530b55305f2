#include "tests/support/fixtures.hpp"

#include <cstdlib>
#include <fstream>

#include "api/resolve.hpp"
#include "formats/machine_file.hpp"
#include "formats/workload_file.hpp"
#include "formats/yaml.hpp"
#include "predict/prediction.hpp"

namespace hetcast::test {

const char* const round_machine = R"(
format: 1
machine: round
nodes:
  - cpu:
      core_classes:
        - cores: 4
          clock: 1 GHz
          vector_units: [{bits: 256}]
          l1: {size: 32 KiB, misses: {1: 0, 1.001: 1}, bandwidth: {load: {1: 64 GB/s, 4: 256 GB/s}}}
          l2: {size: 1 MiB, misses: {1: 0, 1.001: 1}, bandwidth: {load: {1: 32 GB/s, 4: 128 GB/s}}}
          l3: {size: 8 MiB, shared_by: 4, misses: {1: 0, 1.001: 1}, bandwidth: {load: {1: 16 GB/s, 4: 64 GB/s}}}
      memory: {size: 16 GiB, bandwidth: {load: {1: 8 GB/s, 2: 16 GB/s, 4: 16 GB/s}}}
      fork: {1: 0 s, 4: 3 us}
      compute_overlap: 0
      load_overlap: 0
      cache_overlap: 0
)";

Machine machine_from(const std::string& yaml) {
  return read_machine(parse_yaml(yaml, "machine.yaml"));
}

Workload workload_from(const std::string& yaml) {
  return read_workload(parse_yaml(yaml, "workload.yaml"));
}

std::string kernel_workload(const std::string& arrays, const std::string& kernel) {
  return fmt::format("format: 1\nworkload: test\narrays: {{{}}}\nsteps: [{{kernel: k, {}}}]\n",
                     arrays, kernel);
}

LoopKernel loops_from(const std::string& arrays, const std::string& kernel) {
  const Workload workload = workload_from(kernel_workload(arrays, kernel));
  std::vector<double> values = bind_values(workload, {}, 1, 1);
  return std::get<LoopKernel>(bind_kernel(workload, std::get<KernelStep>(workload.steps[0].action),
                                          values, array_sizes(workload, values)));
}

Prediction predict_on(const Machine& machine, const Workload& workload,
                      const PlacementOptions& options,
                      const std::vector<std::string>& definitions) {
  const Target target = place(std::make_shared<Machine>(machine), options, workload);
  return explain({workload, parse_definitions(workload, definitions), target},
                 [](const Provenance* /*parameter*/) { return "a parameter"; });
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "not refused";
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "hetcast-test-XXXXXX";
  REQUIRE(::mkdtemp(pattern.data()) != nullptr);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ScratchFolder::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name) << text;
}

}  // namespace hetcast::test
