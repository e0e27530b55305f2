#include "calibrate/gpu/cuda/prober.hpp"

#include <algorithm>
#include <numeric>

#include "calibrate/sampler.hpp"

namespace hetcast {
namespace {

unsigned count_of(Bytes size, unsigned each) { return static_cast<unsigned>(size.si() / each); }

bool is_atomic(GpuProbe probe) {
  return probe == GpuProbe::atomic_spread || probe == GpuProbe::atomic_contended;
}

/// A step that visits all `lines` before it repeats, and leaves no two neighbours close in time.
unsigned scattering_step(unsigned lines) {
  auto step = static_cast<unsigned>(0.618 * lines);
  while (std::gcd(step, lines) != 1) ++step;
  return step;
}

void enqueue(const ProbeLaunch& probe) {
  const bool memory = probe.probe >= GpuProbe::read_shared && probe.probe <= GpuProbe::chase;
  (memory ? launch_memory : launch_arithmetic)(probe);
}

/// On the host's clock, since the host's share is the point.
Seconds time_launches(const ProbeLaunch& probe, const std::string& name) {
  const Seconds start = monotonic_time();
  for (unsigned turn = 0; turn < probe.turns; ++turn) {
    enqueue(probe);
    if (probe.probe == GpuProbe::synchronize) finish(name);
  }
  finish(name);
  return monotonic_time() - start;
}

}  // namespace

Prober::Prober(const GpuProperties& device)
    : device_(device),
      source_(allocate_on_gpu(device.arena)),
      target_(allocate_on_gpu(device.arena)),
      tally_(allocate_on_gpu(Bytes{sizeof(Tally)})) {
  launch_fill(source(), count_of(device.arena, element_bytes));
  finish("filling an array");
}

ProbeLaunch Prober::plan(const GpuTask& task, std::size_t repeats) const {
  const auto resident =
      static_cast<unsigned>(task.blocks.value_or(device_.full_blocks()) * device_.sm.count);
  ProbeLaunch probe{.probe = task.probe,
                    .dependent = task.dependent,
                    .blocks = task.dependent || task.probe >= GpuProbe::spin ? 1 : resident,
                    .turns = static_cast<unsigned>(repeats),
                    .extent = count_of(task.working_set, chunk_bytes),
                    .step = 1,
                    .source = source(),
                    .target = target(),
                    .tally = static_cast<Tally*>(tally_.get())};
  if (task.probe >= GpuProbe::read && task.probe <= GpuProbe::copy) {
    probe.step = resident % probe.extent;
    // At full occupancy, blocks come and go as those of an ordinary kernel do.
    if (!task.blocks) probe.blocks *= std::exchange(probe.turns, 1);
  } else if (task.probe == GpuProbe::chase || task.probe == GpuProbe::chase_shared) {
    probe.extent = count_of(task.working_set, chase_line_bytes);
    probe.step = scattering_step(probe.extent);
  } else if (is_atomic(task.probe)) {
    probe.extent =
        task.probe == GpuProbe::atomic_contended ? 1 : count_of(task.working_set, sizeof(double));
  }
  return probe;
}

void Prober::prepare(const GpuTask& task, const ProbeLaunch& probe) {
  if (task.probe == GpuProbe::copy || is_atomic(task.probe)) clear_target(task.working_set);
  if (task.probe == GpuProbe::chase) {
    launch_chain(probe);
    // Writing the chain left its end in L2, which a real array of this size would not have there.
    if (task.working_set > 2 * device_.l2)
      launch_check(source(), count_of(2 * device_.l2, element_bytes), probe.tally);
  }
  clear_tally();
  finish("preparing a probe");
}

Seconds Prober::run(const GpuTask& task, std::size_t repeats) {
  const std::string name = describe(task);
  const ProbeLaunch probe = plan(task, repeats);
  prepare(task, probe);
  const Seconds time = task.probe > GpuProbe::spin ? time_launches(probe, name)
                                                   : time_on_gpu(name, [&] { enqueue(probe); });
  const double turns = 1.0 * probe.blocks * probe.turns;
  if (is_atomic(task.probe)) launch_total(probe);
  const double cycles = read_tally(is_atomic(task.probe) ? turns * probe_block : turns, name);
  if (task.probe == GpuProbe::copy)
    check_target(std::min(task.working_set, Bytes{turns * chunk_bytes}), name);
  return task.dependent ? cycles / device_.clock : time;
}

void Prober::clear_target(Bytes size) const {
  check(cudaMemset(target(), 0, byte_count(size)), "cudaMemset");
}

void Prober::check_target(Bytes size, const std::string& cause) {
  clear_tally();
  read_tally(
      launch_check(target(), count_of(size, element_bytes), static_cast<Tally*>(tally_.get())),
      cause);
}

void Prober::clear_tally() const {
  check(cudaMemset(tally_.get(), 0, sizeof(Tally)), "cudaMemset");
}

double Prober::read_tally(double expected, const std::string& kernel) const {
  finish(kernel);
  Tally tally{};
  check(cudaMemcpy(&tally, tally_.get(), sizeof(Tally), cudaMemcpyDeviceToHost), "cudaMemcpy");
  double done = 0;
  for (const Tally::Counter& counter : tally.done) done += static_cast<double>(counter.count);
  if (tally.wrong != 0 || done != expected) {
    fail("{} gave a wrong result on {}; check the GPU with nvidia-smi, or else report this", kernel,
         device_.product);
  }
  return static_cast<double>(tally.cycles);
}

}  // namespace hetcast
