#include "calibrate/cpu/memory_plan.hpp"

#include <algorithm>

#include "model/error.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {

MemoryPlan plan_memory(const HostTopology& topology, Bytes available) {
  const auto domains = static_cast<double>(topology.domains);
  Bytes caches;
  for (const CoreGroup& group : topology.groups) {
    for (const CacheShape& cache : group.caches)
      caches += cache.size * static_cast<double>(group.cores.size()) / cache.shared_by / domains;
  }
  // The pointer chases take a quarter of an arena each: two page sizes, and one for each domain.
  const double arenas = domains + (2 + (domains > 1 ? domains : 0)) / 4;
  const Bytes arena =
      std::min(std::max(std::min(8 * caches, std::max(4 * caches, gibibyte)), 384 * mebibyte),
               0.7 * std::min(available, topology.memory) / arenas);
  if (const Bytes least = std::max(2.5 * caches, 32 * mebibyte); arena < least) {
    fail(
        "only {} of memory is free or allowed, and measuring past the caches takes {}; raise the "
        "job's memory limit",
        to_text(std::min(available, topology.memory)), to_text(least * arenas / 0.7));
  }
  return {arena, arena / 4};
}

}  // namespace hetcast
