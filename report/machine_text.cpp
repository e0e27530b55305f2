#include <algorithm>
#include <map>

#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"
#include "report/wiring_text.hpp"

namespace hetcast {
namespace {

std::string origin(const Provenance& provenance) {
  return fmt::format("{} +-{:.0f}%", name_of(provenance.origin), 100 * provenance.spread);
}

void add_class(Table& table, const CoreClass& kind) {
  std::vector<std::string> caches;
  for (const Cache& cache : kind.caches) {
    caches.push_back(fmt::format("L{} {} (effective {})", caches.size() + 1,
                                 to_text(cache.size.value()), to_text(cache.effective_size())));
  }
  const bool implied = kind.clock.origin == Origin::measured || kind.clock.origin == Origin::noisy;
  table.add(
      {"Cores", fmt::format("{}{}{} at {}{}, {}-bit vectors, {} each", kind.cores,
                            kind.name.empty() ? "" : " ", kind.name, to_text(kind.clock.value()),
                            implied ? " (implied by the timings)" : "", kind.units.back().bits,
                            counted(kind.threads_per_core, "thread"))});
  table.add({"Caches", join(caches, ", ")});
}

std::string cpu_rates(const Cpu& cpu) {
  Table table("lrrl");
  table.add({"", "1 thread", counted(cpu.cores(), "thread"), "Origin"});
  const auto add = [&](const std::string& name, const Provenance& source, const auto& at) {
    table.add({name, to_text(at(1)), to_text(at(cpu.cores())), origin(source)});
  };
  const auto add_curve = [&](const std::string& name, const auto& curve) {
    add(name, curve, [&](int threads) { return curve.at(threads); });
  };
  const CoreClass& first = cpu.classes[0];
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    add(fmt::format("peak {}", name_of(precision)),
        first.units.back().costs(precision)[Operation::fma].throughput,
        [&](int threads) { return cpu.peak(precision, threads); });
  }
  add_curve("BLAS gemm f64", cpu.blas.f64.rate);
  for (std::size_t level = 0; level < first.caches.size(); ++level) {
    add(fmt::format("L{} load", level + 1), first.caches[level].bandwidth[Mix::load],
        [&](int threads) { return cpu.cache_bandwidth(level, threads); });
  }
  for (const Mix mix : {Mix::load, Mix::triad})
    add_curve(fmt::format("memory {}", name_of(mix)), cpu.memory.bandwidth[mix]);
  add_curve("fork and join", cpu.fork);
  return table.text();
}

void add_gpus(Table& table, const std::vector<Gpu>& gpus) {
  for (auto gpu = gpus.begin(); gpu != gpus.end();) {
    const auto next =
        std::find_if(gpu, gpus.end(), [&](const Gpu& other) { return other.name != gpu->name; });
    table.add(
        {"GPU", fmt::format("{} x {} ({}), {} SMs at {}", next - gpu, gpu->name,
                            gpu->product.empty() || gpu->product == gpu->name ? gpu->architecture
                                                                              : gpu->product,
                            gpu->sm.count, to_text(gpu->clock.value()))});
    table.add(
        {"", fmt::format("{} at {}, L2 {}", to_text(gpu->memory.size.value()),
                         to_text(gpu->memory.bandwidth.value()), to_text(gpu->l2.size.value()))});
    for (const auto* peaks : {&gpu->peak, &gpu->tensor}) {
      std::vector<std::string> rates;
      for (const Precision precision : all<Precision>()) {
        if ((*peaks)[precision].known())
          rates.push_back(
              fmt::format("{} {}", name_of(precision), to_text((*peaks)[precision].value())));
      }
      if (!rates.empty())
        table.add({"", (peaks == &gpu->peak ? "vector " : "tensor ") + join(rates, ", ")});
    }
    gpu = next;
  }
}

std::string describe_channel(const Channel& regimes) {
  const Regime& small = regimes.front();
  return fmt::format("latency {} (L {}, o {}, g {}) and {}",
                     to_text(small.latency.value() + 2 * small.overhead.value()),
                     to_text(small.latency.value()), to_text(small.overhead.value()),
                     to_text(small.gap.value()), to_text(regimes.back().bandwidth.value()));
}

void add_node(Table& table, const NodeType& node) {
  const Cpu& cpu = node.cpu;
  if (!node.name.empty() || node.count)
    table.add({"Node", fmt::format("{}{}", node.count ? fmt::format("{} x ", *node.count) : "",
                                   node.name)});
  if (!node.calibration.date.empty()) {
    table.add(
        {"Calibrated", fmt::format("{} on {}{}", node.calibration.date, node.calibration.host,
                                   node.calibration.busy ? ", which was too busy to trust" : "")});
  }
  table.add({"CPU", fmt::format("{}{}{}, {}, {}{}", cpu.name, cpu.name.empty() ? "" : ": ",
                                counted(cpu.sockets, "socket"), counted(cpu.cores(), "core"),
                                counted(cpu.hardware_threads(), "thread"),
                                cpu.partial ? " (a partial node)" : "")});
  for (const CoreClass& kind : cpu.classes) add_class(table, kind);
  table.add({"Memory", fmt::format("{}, latency {}", to_text(cpu.memory.size.value()),
                                   to_text(Seconds{cpu.access.latency.points.back().y}))});
  for (const NumaPath& path : cpu.memory.numa) {
    if (cpu.memory.numa.size() == 1 || !path.bandwidth.known() || !path.latency.known()) continue;
    table.add(
        {"", fmt::format("domain {} reads domain {} at {}, latency {}", path.cores, path.memory,
                         to_text(path.bandwidth.value()), to_text(path.latency.value()))});
  }
  add_gpus(table, node.gpus);
  std::map<std::string, std::vector<const Transfer*>> detours;
  for (const Transfer& pair : node.transfers.pairs) {
    if (!pair.detour.empty()) detours[pair.detour].push_back(&pair);
  }
  for (const auto& [reason, pairs] : detours) {
    table.add({"Detour",
               fmt::format("{} to {}{}: {}", pairs[0]->from, pairs[0]->to,
                           pairs.size() > 1 ? fmt::format(" and {} more", pairs.size() - 1) : "",
                           reason)});
  }
  if (const Channel& regimes = node.shared_memory.regimes;
      regimes[0].latency.origin != Origin::assumed)
    table.add({"Messages", describe_channel(regimes) + " between two ranks"});
  if (node.nics > 0) table.add({"NICs", std::to_string(node.nics)});
}

}  // namespace

std::string to_terminal(const Machine& machine) {
  std::vector<std::string> parts;
  for (const NodeType& node : machine.nodes) {
    Table table("ll");
    if (parts.empty()) table.add({"Machine", machine.name});
    if (parts.empty() && machine.network)
      table.add({"Network", fmt::format("{}: {} per NIC", machine.network->name,
                                        describe_channel(machine.network->regimes))});
    add_node(table, node);
    parts.push_back(table.text());
    parts.push_back(cpu_rates(node.cpu));
    if (!node.links.empty()) parts.push_back(describe_wiring(node));
  }
  return join(parts, "\n");
}

}  // namespace hetcast
