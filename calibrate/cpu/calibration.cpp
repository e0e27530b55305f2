#include "calibrate/cpu/calibration.hpp"

#include <algorithm>
#include <fstream>

#include "calibrate/cpu/kernels/kernels.hpp"
#include "calibrate/cpu/memory_plan.hpp"
#include "calibrate/cpu/neighbours.hpp"
#include "calibrate/cpu/survey.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr Provenance reported{Origin::datasheet, 0, 0};

void set_caches(CoreClass& kind, const std::vector<CacheShape>& shapes, Provenance provenance) {
  for (const CacheShape& shape : shapes)
    kind.caches.push_back({.size = {shape.size, provenance}, .shared_by = shape.shared_by});
}

/// GCC and Clang tune for 256 bits on Intel's AVX-512 cores, and use the widest vectors elsewhere.
Parameter<double> compiled_vector_bits(const HostTopology& topology) {
  const int widest = stream_kernels().back().bits;
  return {1.0 * (topology.vendor == "GenuineIntel" ? std::min(widest, 256) : widest),
          from(Origin::assumed)};
}

std::string first_line(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line.empty() ? "unknown" : line;
}

std::string conditions(const Host& host, const Sampler& sampler, const MemoryPlan& plan) {
  const unsigned cpu = host.topology().slots()[0].cpu;
  const std::optional<double> quota = host.limits().cpus;
  return fmt::format(
      "{} rounds; {:.1f}% of samples disturbed; drift {:.1f}%; other programs took {:.0f}%; arrays "
      "{} per NUMA domain; governor "
      "{}; huge pages {}{}",
      sampler.rounds(), 100 * sampler.disturbed_share(), 100 * sampler.drift(),
      100 * sampler.neighbours, to_text(plan.arena_per_domain),
      first_line(fmt::format("/sys/devices/system/cpu/cpu{}/cpufreq/scaling_governor", cpu)),
      first_line("/sys/kernel/mm/transparent_hugepage/enabled"),
      quota ? fmt::format("; quota {:g} CPUs", *quota) : "");
}

Cpu outline_cpu(const HostTopology& topology) {
  Cpu cpu{.name = topology.name,
          .sockets = topology.sockets,
          .partial = topology.partial,
          .compiled_vector_bits = compiled_vector_bits(topology)};
  cpu.memory.size = {topology.memory, reported};
  cpu.memory.line = {topology.line, reported};
  cpu.memory.page = {page_size(), reported};
  for (const CoreGroup& group : topology.groups) {
    cpu.classes.push_back({.name = group.name,
                           .cores = static_cast<int>(group.cores.size()),
                           .threads_per_core = group.threads_per_core()});
    set_caches(cpu.classes.back(), group.caches, reported);
  }
  return cpu;
}

}  // namespace

CpuCalibration calibrate_cpu(const Host& host, const SamplingRule& rule,
                             const Sampler::Progress& progress) {
  const HostTopology& topology = host.topology();
  const MemoryPlan plan = plan_memory(topology, available_memory());
  const Arena arena(host, plan.arena_per_domain);
  Cpu cpu = outline_cpu(topology);
  Sampler sampler(rule, monotonic_time);
  Survey survey(host, arena, sampler);
  for (std::size_t i = 0; i < cpu.classes.size(); ++i) {
    const CoreGroup& group = topology.groups[i];
    CoreClass& kind = cpu.classes[i];
    if (kind.caches.empty())
      set_caches(kind, discover_caches(host, arena, group), {Origin::measured, 0.25, 0});
    survey_arithmetic(survey, group, kind);
    survey_caches(survey, group, kind, i == 0 ? &cpu.access.load_bandwidth : nullptr);
  }
  survey_memory(survey, cpu);
  survey_access(survey, cpu, plan.largest_window);
  survey_threads(survey, cpu);
  const Slots slots = topology.slots();
  const Seconds start = monotonic_time();
  const Seconds taken = time_of_neighbours(slots);
  sampler.run(progress);
  sampler.neighbours =
      std::max(0.0, (time_of_neighbours(slots) - taken) / (monotonic_time() - start) / cpu.cores());
  survey.finish();
  return {std::move(cpu), {.conditions = conditions(host, sampler, plan), .busy = sampler.busy()}};
}

}  // namespace hetcast
