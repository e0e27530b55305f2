#include "formats/fields.hpp"

#include <algorithm>

#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

constexpr int most_cores = 65536;

void describe(Fields& f, std::string_view key, OperationCosts& costs) {
  f.section(key, [&] {
    for (const Operation operation : all<Operation>()) {
      f.section(name_of(operation), [&] {
        f("throughput", costs[operation].throughput);
        f("latency", costs[operation].latency);
      });
    }
  });
}

void describe(Fields& f, VectorUnit& unit) {
  f.count("bits", unit.bits, 64, 4096);
  f("scaling", unit.scaling);
  f("loads", unit.loads);
  f("stores", unit.stores);
  f("unaligned_loads", unit.unaligned_loads);
  f("unaligned_stores", unit.unaligned_stores);
  describe(f, "f64", unit.f64);
  describe(f, "f32", unit.f32);
}

void describe_caches(Fields& f, std::vector<Cache>& caches) {
  const std::size_t known = caches.size();
  constexpr auto levels = spellings("l1", "l2", "l3");
  // Room for every level is made first, so that a figure keeps its address while it is visited.
  if (known == 0) caches.resize(levels.size());
  for (std::size_t level = 0; level < caches.size(); ++level) {
    Cache& cache = caches[level];
    f.section(levels.at(level), [&] {
      f("size", cache.size);
      f.count("shared_by", cache.shared_by, 1, most_cores);
      f("misses", cache.misses, Range::share);
      f("bandwidth", cache.bandwidth);
      f("speed", cache.speed);
    });
  }
  while (caches.size() > known && !caches.back().size.known() &&
         !caches.back().bandwidth[Mix::load].known())
    caches.pop_back();
}

void describe(Fields& f, CoreClass& kind) {
  f.text("name", kind.name);
  f.count("cores", kind.cores, 1, most_cores);
  f.count("threads_per_core", kind.threads_per_core, 1, 16);
  f("clock", kind.clock);
  f("add_overlap", kind.add_overlap, Range::share);
  f("branch_miss", kind.branch_miss);
  f("integer_loads", kind.integer_loads);
  f.list("vector_units", kind.units, [&](VectorUnit& unit) { describe(f, unit); });
  describe_caches(f, kind.caches);
}

void describe(Fields& f, CpuMemory& memory) {
  f("size", memory.size);
  f("line", memory.line);
  f("page", memory.page);
  f("bandwidth", memory.bandwidth);
  f("streams", memory.streams);
  f.list("numa", memory.numa, [&](NumaPath& path) {
    f.count("from", path.cores, 0, most_cores);
    f.count("to", path.memory, 0, most_cores);
    f("load_bandwidth", path.bandwidth);
    f("latency", path.latency);
  });
}

void describe(Fields& f, AccessCosts& access) {
  f("latency", access.latency);
  f("huge_page_latency", access.huge_page_latency);
  f("gather", access.gather);
  f("strided", access.strided);
  f("load_bandwidth", access.load_bandwidth);
  f("atomic", access.atomic);
  f("contended_atomic", access.contended_atomic);
}

void describe(Fields& f, std::string_view key, BlasCosts& blas) {
  f.section(key, [&] {
    f("call", blas.call, Range::non_negative);
    f("rate", blas.rate);
    f("packing", blas.packing);
    f("output", blas.output);
  });
}

void describe(Fields& f, std::string_view key, Channel& channel) {
  f.list(key, channel, [&](Regime& regime) {
    f("from", regime.from, Range::non_negative);
    f("latency", regime.latency, Range::non_negative);
    f("overhead", regime.overhead, Range::non_negative);
    f("gap", regime.gap, Range::non_negative);
    f("bandwidth", regime.bandwidth);
  });
}

}  // namespace

double parse_measure(std::string_view text, Measure measure) {
  const double value = parse_quantity(text, measure.dimension);
  if ((measure.range == Range::positive || measure.range == Range::efficiency) && value <= 0)
    refuse("\"{}\" is out of range; it must be above zero", text);
  if (value < 0) refuse("\"{}\" is out of range; it must not be negative", text);
  if (measure.at_most_one() && value > 1)
    refuse("\"{}\" is out of range; write a share from 0 to 1, or from 0% to 100%", text);
  return value;
}

void describe(Fields& fields, Cpu& cpu) {
  Fields& f = fields;
  f.text("name", cpu.name);
  f.count("sockets", cpu.sockets, 1, 64);
  f.flag("partial", cpu.partial);
  f("compiled_vector_bits", cpu.compiled_vector_bits);
  f.list("core_classes", cpu.classes, [&](CoreClass& kind) { describe(f, kind); });
  f.section("memory", [&] { describe(f, cpu.memory); });
  f.section("access", [&] { describe(f, cpu.access); });
  f("compute_overlap", cpu.compute_overlap, Range::share);
  f("load_overlap", cpu.load_overlap, Range::share);
  f("cache_overlap", cpu.cache_overlap, Range::share);
  f("fork", cpu.fork, Range::non_negative);
  f("barrier", cpu.barrier, Range::non_negative);
  f("reduction", cpu.reduction, Range::non_negative);
  f.section("blas", [&] {
    f.text("library", cpu.blas.library);
    describe(f, "f64", cpu.blas.f64);
    describe(f, "f32", cpu.blas.f32);
  });
}

void describe(Fields& fields, Link& link) {
  fields("bandwidth", link.bandwidth);
  fields("reverse_bandwidth", link.reverse_bandwidth);
  fields("latency", link.latency, Range::non_negative);
  fields("duplex", link.duplex, Range::share);
}

void describe(Fields& fields, CopyCosts& costs) {
  fields("host_startup", costs.host_startup, Range::non_negative);
  fields("peer_startup", costs.peer_startup, Range::non_negative);
  fields("staged_startup", costs.staged_startup, Range::non_negative);
  fields("pageable_startup", costs.pageable_startup, Range::non_negative);
  fields("staged", costs.staged, Range::efficiency);
  fields("through_root", costs.through_root, Range::efficiency);
  fields("across_sockets", costs.across_sockets, Range::efficiency);
  fields("pageable_upload", costs.pageable_upload);
  fields("pageable_download", costs.pageable_download);
}

void describe(Fields& fields, NcclCosts& costs) {
  for (const Protocol name : all<Protocol>()) {
    NcclProtocol& protocol = costs.protocols[name];
    fields.section(name_of(name), [&] {
      fields("startup", protocol.startup, Range::non_negative);
      fields("nvlink_step", protocol.nvlink_step, Range::non_negative);
      fields("pcie_step", protocol.pcie_step, Range::non_negative);
      fields("network_step", protocol.network_step, Range::non_negative);
      fields("efficiency", protocol.efficiency, Range::efficiency);
    });
  }
  fields("direct", costs.direct, Range::efficiency);
  fields("switched", costs.switched, Range::efficiency);
  fields("pcie", costs.pcie, Range::efficiency);
  fields("network", costs.network, Range::efficiency);
  fields("tree", costs.tree, Range::efficiency);
  fields("switch_reduction", costs.switch_reduction, Range::efficiency);
  fields("local_copy", costs.local_copy, Range::efficiency);
}

void describe(Fields& fields, Transfers& transfers) {
  fields("all_uploads", transfers.all_uploads);
  fields("all_downloads", transfers.all_downloads);
  fields("pinning", transfers.pinning);
  fields.list("pairs", transfers.pairs, [&](Transfer& pair) {
    fields.text("from", pair.from);
    fields.text("to", pair.to);
    fields.count("domain", pair.domain, 0, most_cores);
    fields.text("detour", pair.detour);
    fields("time", pair.time);
    fields("pageable_time", pair.pageable_time);
    fields("duplex", pair.duplex);
  });
}

void describe(Fields& fields, Messaging& messaging) {
  describe(fields, "regimes", messaging.regimes);
  describe(fields, "exchange", messaging.exchange);
  describe(fields, "device", messaging.device);
  describe(fields, "put", messaging.put);
  describe(fields, "get", messaging.get);
  describe(fields, "accumulate", messaging.accumulate);
  fields("all_ranks", messaging.all_ranks);
  fields("reduction", messaging.reduction, Range::non_negative);
}

void describe(Fields& fields, Network& network) {
  fields.text("topology", network.topology);
  fields("hop_latency", network.hop_latency, Range::non_negative);
  fields.count("measured_nodes", network.measured_nodes, 0, 1'000'000'000);
  describe(fields, static_cast<Messaging&>(network));
}

void describe(Fields& fields, CalibrationRecord& record) {
  fields.text("host", record.host);
  fields.text("date", record.date);
  fields.text("conditions", record.conditions);
  fields.flag("busy", record.busy);
}

}  // namespace hetcast
