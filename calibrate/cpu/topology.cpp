#include "calibrate/cpu/topology.hpp"

#include <hwloc.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/error.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;
using Objects = std::vector<hwloc_obj_t>;

constexpr std::array cache_types{HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE};

Bitmap new_bitmap() { return {hwloc_bitmap_alloc(), hwloc_bitmap_free}; }

std::vector<unsigned> members(hwloc_const_bitmap_t set) {
  std::vector<unsigned> numbers;
  for (int next = hwloc_bitmap_first(set); next >= 0; next = hwloc_bitmap_next(set, next))
    numbers.push_back(static_cast<unsigned>(next));
  return numbers;
}

/// The cores below `object` that have an allowed CPU, taken from its children in turn.
Objects spread_cores(hwloc_obj_t object, hwloc_const_bitmap_t allowed) {
  if (hwloc_bitmap_intersects(object->cpuset, allowed) == 0) return {};
  if (object->type == HWLOC_OBJ_CORE || object->type == HWLOC_OBJ_PU) return {object};
  std::multimap<std::size_t, hwloc_obj_t> by_turn;
  for (hwloc_obj_t child = object->first_child; child != nullptr; child = child->next_sibling) {
    std::size_t turn = 0;
    for (hwloc_obj_t core : spread_cores(child, allowed)) by_turn.emplace(turn++, core);
  }
  Objects cores;
  for (const auto& [turn, core] : by_turn) cores.push_back(core);
  return cores;
}

struct Kind {
  /// Higher is faster.
  int rank = 0;
  std::string type;
  double megahertz = 0;
};

Kind kind_of(hwloc_topology_t topology, hwloc_obj_t core) {
  Kind kind{.rank = hwloc_cpukinds_get_by_cpuset(topology, core->cpuset, 0)};
  unsigned count = 0;
  hwloc_info_s* infos = nullptr;
  if (kind.rank >= 0)
    hwloc_cpukinds_get_info(topology, static_cast<unsigned>(kind.rank), nullptr, nullptr, &count,
                            &infos, 0);
  for (const hwloc_info_s& info : std::span(infos, count)) {
    if (std::string_view(info.name) == "CoreType") kind.type = info.value;
    if (std::string_view(info.name) == "FrequencyMaxMHz")
      kind.megahertz = plain_number(info.value).value_or(0);
  }
  return kind;
}

/// hwloc also tells apart equal cores whose boost clocks differ a little.
bool same_class(const Kind& a, const Kind& b) {
  return a.rank == b.rank ||
         (a.type == b.type && a.megahertz > 0 && std::abs(b.megahertz / a.megahertz - 1) < 0.15);
}

std::vector<CacheShape> caches_of(hwloc_topology_t topology, const Objects& cores) {
  std::vector<CacheShape> caches;
  for (const hwloc_obj_type_t type : cache_types) {
    std::set<hwloc_obj_t> instances;
    for (hwloc_obj_t core : cores)
      instances.insert(hwloc_get_ancestor_obj_by_type(topology, type, core));
    if (instances.contains(nullptr) || (*instances.begin())->attr->cache.size == 0) break;
    caches.push_back({Bytes{static_cast<double>((*instances.begin())->attr->cache.size)},
                      static_cast<int>(cores.size() / instances.size())});
  }
  return caches;
}

std::string info_of(hwloc_obj_t object, const char* name) {
  for (; object != nullptr; object = object->parent) {
    if (const char* value = hwloc_obj_get_info_by_name(object, name))
      return std::string(trim(value));
  }
  return {};
}

void add_group(HostTopology& result, hwloc_topology_t topology, const Objects& cores,
               hwloc_const_bitmap_t allowed, std::map<int, std::size_t>& domains) {
  CoreGroup group{.name = kind_of(topology, cores[0]).type, .caches = caches_of(topology, cores)};
  for (hwloc_obj_t core : cores) {
    const std::size_t domain =
        domains.try_emplace(hwloc_bitmap_first(core->nodeset), domains.size()).first->second;
    Slots& slots = group.cores.emplace_back();
    for (const unsigned cpu : members(core->cpuset)) {
      if (hwloc_bitmap_isset(allowed, cpu) != 0) slots.push_back({cpu, domain});
    }
  }
  result.groups.push_back(std::move(group));
}

/// Keeps a quota from stalling any thread: one whole CPU of it for each.
void apply_quota(HostTopology& topology, std::size_t cpus) {
  if (topology.slots().size() <= cpus) return;
  for (CoreGroup& group : topology.groups) {
    for (Slots& core : group.cores) core.resize(1);
  }
}

}  // namespace

int CoreGroup::threads_per_core() const {
  return static_cast<int>(std::ranges::min(cores, {}, &Slots::size).size());
}

Slots CoreGroup::slots(int threads) const {
  Slots chosen;
  for (std::size_t i = 0; i < static_cast<std::size_t>(threads); ++i)
    chosen.push_back(cores[i % cores.size()].at(i / cores.size()));
  return chosen;
}

int HostTopology::cores() const {
  std::size_t total = 0;
  for (const CoreGroup& group : groups) total += group.cores.size();
  return static_cast<int>(total);
}

Slots HostTopology::slots() const {
  Slots order;
  for (int sibling = 0;
       std::ranges::max(groups, {}, &CoreGroup::threads_per_core).threads_per_core() > sibling;
       ++sibling) {
    for (const CoreGroup& group : groups) {
      if (sibling >= group.threads_per_core()) continue;
      for (const Slots& core : group.cores)
        order.push_back(core[static_cast<std::size_t>(sibling)]);
    }
  }
  return order;
}

Slots HostTopology::slots(int threads) const {
  Slots order = slots();
  if (threads > std::ssize(order))
    fail("{} threads were asked for, and this process may use {}", threads, order.size());
  order.resize(static_cast<std::size_t>(threads));
  return order;
}

bool HostTopology::share_a_core(const Slots& slots) const {
  const auto used = [&](Slot slot) { return std::ranges::contains(slots, slot.cpu, &Slot::cpu); };
  return std::ranges::any_of(groups, [&](const CoreGroup& group) {
    return std::ranges::any_of(
        group.cores, [&](const Slots& core) { return std::ranges::count_if(core, used) > 1; });
  });
}

Slots HostTopology::slots_in(std::size_t domain) const {
  Slots local = slots(cores());
  std::erase_if(local, [&](const Slot& slot) { return slot.domain != domain; });
  return local;
}

HostTopology describe_topology(hwloc_topology* topology, const std::vector<unsigned>& allowed,
                               const Limits& limits) {
  const Bitmap mask = new_bitmap();
  for (const unsigned cpu : allowed) hwloc_bitmap_set(mask.get(), cpu);
  hwloc_obj_t root = hwloc_get_root_obj(topology);
  Objects cores = spread_cores(root, mask.get());
  if (cores.empty())
    fail("this process may use no CPU that hwloc knows; check its affinity mask and cpuset");
  std::vector<std::pair<Kind, Objects>> classes;
  std::ranges::stable_sort(cores, std::greater{},
                           [&](hwloc_obj_t core) { return kind_of(topology, core).rank; });
  const auto paid_for = static_cast<std::size_t>(std::clamp(limits.cpus.value_or(1e6), 1.0, 1e6));
  cores.resize(std::min(cores.size(), paid_for));
  std::set<hwloc_obj_t> sockets;
  for (hwloc_obj_t core : cores) {
    const Kind kind = kind_of(topology, core);
    if (classes.empty() || !same_class(classes.back().first, kind))
      classes.emplace_back(kind, Objects{});
    classes.back().second.push_back(core);
    sockets.insert(hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_PACKAGE, core));
  }

  const Bytes installed{static_cast<double>(root->total_memory)};
  HostTopology result{.name = info_of(cores[0], "CPUModel"),
                      .vendor = info_of(cores[0], "CPUVendor"),
                      .sockets = static_cast<int>(sockets.size()),
                      .memory = std::min(installed, limits.memory.value_or(installed))};
  std::map<int, std::size_t> domains;
  const Objects order = spread_cores(root, mask.get());
  for (auto& [kind, members] : classes) {
    std::ranges::sort(members, {},
                      [&](hwloc_obj_t core) { return std::ranges::find(order, core); });
    add_group(result, topology, members, mask.get(), domains);
  }
  apply_quota(result, paid_for);
  result.domains = domains.size();
  // A job that has a node to itself still gets a little less than all its memory.
  result.partial = std::ssize(result.slots()) < hwloc_bitmap_weight(root->cpuset) ||
                   result.memory < 0.8 * installed;
  hwloc_obj_t l1 = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_L1CACHE, cores[0]);
  if (l1 != nullptr && l1->attr->cache.linesize > 0)
    result.line = Bytes{1.0 * l1->attr->cache.linesize};
  return result;
}

std::string topology_xml() {
  hwloc_topology_t raw = nullptr;
  if (hwloc_topology_init(&raw) != 0) fail("hwloc cannot start; reinstall it");
  const std::shared_ptr<hwloc_topology> owner(raw, hwloc_topology_destroy);
  char* buffer = nullptr;
  int length = 0;
  if (hwloc_topology_set_io_types_filter(raw, HWLOC_TYPE_FILTER_KEEP_IMPORTANT) != 0 ||
      hwloc_topology_set_flags(raw, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) != 0 ||
      hwloc_topology_load(raw) != 0 ||
      hwloc_topology_export_xmlbuffer(raw, &buffer, &length, 0) != 0)
    fail("hwloc cannot read this node's devices; check that /sys is mounted");
  std::string xml(buffer);
  hwloc_free_xmlbuffer(raw, buffer);
  return xml;
}

Host::Host() : limits_(read_limits("/")) {
  hwloc_topology_t raw = nullptr;
  if (hwloc_topology_init(&raw) != 0) fail("hwloc cannot start; reinstall it");
  handle_.reset(raw, hwloc_topology_destroy);
  const Bitmap allowed = new_bitmap();
  // The CPUs outside a cpuset stay in view, so that a partial node is known as one.
  if (hwloc_topology_set_flags(raw, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED) != 0 ||
      hwloc_topology_load(raw) != 0 || hwloc_topology_is_thissystem(raw) == 0 ||
      hwloc_get_cpubind(raw, allowed.get(), HWLOC_CPUBIND_THREAD) != 0) {
    fail(
        "hwloc cannot read this node's topology; unset any HWLOC_ variables, and check that /sys "
        "is mounted");
  }
  topology_ = describe_topology(raw, members(allowed.get()), limits_);
}

bool Host::pin(unsigned cpu) const {
  const Bitmap wanted = new_bitmap();
  const Bitmap actual = new_bitmap();
  hwloc_bitmap_only(wanted.get(), cpu);
  return hwloc_set_cpubind(handle_.get(), wanted.get(), HWLOC_CPUBIND_THREAD) == 0 &&
         hwloc_get_cpubind(handle_.get(), actual.get(), HWLOC_CPUBIND_THREAD) == 0 &&
         hwloc_bitmap_isequal(wanted.get(), actual.get()) != 0;
}

}  // namespace hetcast
