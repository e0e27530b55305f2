#include "calibrate/gpu/system.hpp"

#include <cmath>

#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

struct ProbeFacts {
  std::string_view name;
  /// In a repeat, for each thread.
  double work;
  /// For each SM and cycle: the most that any NVIDIA architecture does, or twice that where newer
  /// ones keep raising it.
  double most_per_cycle;
};

constexpr double vector_steps = probe_steps * vector_chains;
/// The 32 threads of a warp share each product of m x n x k.
constexpr double tensor_flops(double m, double n, double k) {
  return 2 * m * n * k * probe_steps * tensor_chains / 32;
}
constexpr double loaded = loads_in_flight * element_bytes;
constexpr double sectors = loads_in_flight * sector_bytes;

constexpr std::array<ProbeFacts, 20> facts{{
    {"f32 FMA", 2 * vector_steps, 2 * 128},
    {"f64 FMA", 2 * vector_steps, 2 * 64},
    {"special functions", vector_steps, 64},
    {"f16 tensor products", tensor_flops(16, 16, 16), 16384},
    {"bf16 tensor products", tensor_flops(16, 16, 16), 16384},
    {"tf32 tensor products", tensor_flops(16, 16, 8), 8192},
    {"f64 tensor products", tensor_flops(8, 8, 4), 512},
    {"shared memory loads", loaded, 256},
    {"L1 loads", loaded, 256},
    {"loads", loaded, 128},
    {"strided loads", sectors, 128},
    {"gathered loads", sectors, 128},
    {"copying", 2 * loaded, 256},
    {"spread atomics", 1, 32},
    {"contended atomics", 1, 32},
    {"shared memory latency"},
    {"load latency"},
    {"the clock"},
    {"launches"},
    {"synchronised launches"},
}};

const ProbeFacts& facts_of(const GpuTask& task) {
  return facts.at(static_cast<std::size_t>(task.probe));
}

}  // namespace

double work_of(const GpuTask& task, const GpuProperties& gpu) {
  if (task.dependent) return probe_steps;
  if (task.probe >= GpuProbe::spin) return task.probe == GpuProbe::spin ? spin_cycles : 1;
  return facts_of(task).work * probe_block * task.blocks.value_or(gpu.full_blocks()) * gpu.sm.count;
}

double physical_limit(const GpuTask& task, const GpuProperties& gpu, Hertz clock) {
  // Consumer cards boost about a third beyond the clock that they report.
  if (task.probe == GpuProbe::spin) return 1.6 * gpu.clock.si();
  if (task.dependent) return gpu.clock.si();
  if (task.probe > GpuProbe::spin) return clock.si();
  const double in_sms = facts_of(task).most_per_cycle * gpu.sm.count * clock.si();
  const bool from_memory =
      task.probe >= GpuProbe::read && task.probe <= GpuProbe::copy && task.working_set >= gpu.arena;
  if (!from_memory || !gpu.pin_bandwidth) return in_sms;
  // Gathers find a share of the array in L2 by chance.
  return gpu.pin_bandwidth->si() /
         (task.probe == GpuProbe::read_gathered ? 1 - gpu.l2 / gpu.arena : 1);
}

std::string describe(const GpuTask& task) {
  return fmt::format(
      "{}{}", facts_of(task).name,
      task.working_set > Bytes{chunk_bytes} ? " over " + to_text(task.working_set) : "");
}

}  // namespace hetcast
