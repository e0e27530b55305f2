// Real kernels on one GPU, both to calibrate its libraries and to validate against.

#include "calibrate/gpu/cuda/gpu_array.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

RealKernel make(const RunCase& one, const GpuProperties& device) {
  if (one.workload == "gemm") return make_gemm(one);
  if (one.workload == "fft") return make_fft(one);
  return one.workload == "spmv" ? make_spmv(one) : make_loop(one, device);
}

void time_kernels(const Node& request, Node& answer) {
  const GpuProperties device =
      read_properties(static_cast<std::size_t>(parse_count(Keys(request).text("gpu"), 0)));
  answer_cases(request, answer, [&](const RunCase& one, Seconds duration) {
    return time_reference(
        make(one, device),
        [&](const auto& calls) { return Timing{time_on_gpu(one.workload, calls)}; }, duration);
  });
  answer.set("device", Node::of(device.product));
  answer.set("cores", Node::of(std::to_string(device.sm.count)));
  answer.set("uuid", Node::of(device.uuid));
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)}, hetcast::time_kernels);
}
