#include "api/benchmark_runs.hpp"

#include <algorithm>
#include <deque>

#include "api/case_resolver.hpp"
#include "api/machine_fit.hpp"
#include "formats/catalogue.hpp"
#include "formats/machine_file.hpp"
#include "model/statistics.hpp"
#include "predict/prediction.hpp"
#include "predict/regimes.hpp"

namespace hetcast {
namespace {

/// From this size on, a stream's time between messages is that of a lone message.
constexpr Bytes bandwidth_bound = mebibyte;

bool has_two_ranks(const FoundRuns& table) {
  return table.workload == "ping-pong" || table.workload == "put" || table.workload == "get" ||
         table.workload == "accumulate";
}

/// Nodes, and ranks on each.
std::pair<int, int> placement_of(const FoundRuns& table, const PlacementOptions& given,
                                 const NodeType& node) {
  if (table.workload.empty())
    refuse(
        "the table is of no benchmark that hetcast can tell or predict; put its collective, such "
        "as allgather, in the file's name");
  if (has_two_ranks(table)) return given.nodes == 1 ? std::pair{1, 2} : std::pair{2, 1};
  const int installed = table.on_gpus ? std::max(1, static_cast<int>(node.gpus.size())) : 1;
  const int per_node = given.ranks.value_or(given.gpus.value_or(installed));
  if (table.ranks == 0) {
    if (!given.nodes && !given.ranks && !given.gpus)
      refuse("the table does not say how many ranks ran; add --nodes, and --ranks or --gpus");
    return {given.nodes.value_or(1), per_node};
  }
  const int nodes =
      table.nodes > 0 ? table.nodes : given.nodes.value_or((table.ranks - 1) / per_node + 1);
  if (table.ranks % nodes != 0)
    refuse("{} ranks do not fill {} nodes evenly; add --nodes", table.ranks, nodes);
  return {nodes, table.ranks / nodes};
}

/// The median of each size.
std::vector<Point> points_of(const FoundRuns& table) {
  std::map<double, std::vector<double>> times;
  for (const FoundRuns::Run& run : table.runs) times[run.bytes.si()].push_back(run.time.si());
  if (times.size() > 256) refuse("the table has {} sizes; the limit is 256", times.size());
  std::vector<Point> points;
  for (const auto& [bytes, repeats] : times) points.push_back({bytes, median(repeats)});
  return points;
}

Network& network_of(Machine& machine, Assumptions& assumed) {
  if (machine.network) return *machine.network;
  assumed.emplace_back(
      "what the tables do not show of the network is as in ib-hdr (--network NAME)");
  Network& network =
      machine.network.emplace(read_network(find_document("ib-hdr", {Shelf::networks}, "network")));
  network.name = "its own network";
  network.description.clear();
  return network;
}

void apply_pair(Messaging& medium, const FoundRuns& table, int nics) {
  const std::vector<Point> points = points_of(table);
  const Provenance measured = from(Origin::measured);
  Channel* channel = table.on_gpus ? &medium.device : &medium.regimes;
  if (table.workload != "ping-pong") {
    if (table.on_gpus || table.streams > 0)
      refuse("of one-sided tests, only the latency between hosts is used");
    channel =
        std::map<std::string, Channel*>{
            {"put", &medium.put}, {"get", &medium.get}, {"accumulate", &medium.accumulate}}
            .at(table.workload);
  }
  const bool large = points.back().x >= bandwidth_bound.si() / 4;
  if (table.streams == 0) {
    const Regime before = medium.regimes.back();
    *channel = fit_regimes(points, measured);
    if (large) return;
    // Small messages say nothing of the rate.
    channel->push_back({{Bytes{2 * points.back().x}, measured},
                        {Seconds{points.back().y}, measured},
                        {{}, measured},
                        {{}, measured},
                        before.bandwidth});
    return;
  }
  if (!large) refuse("the table has no message of 256 KiB or more");
  const ByteRate rate{points.back().x / points.back().y};
  if (table.streams > 1 && !table.on_gpus) {
    medium.all_ranks = {rate, measured};
    return;
  }
  if (channel->empty()) *channel = medium.regimes;
  channel->back().bandwidth = {rate / std::min(table.streams, std::max(1, nics)), measured};
}

/// Fabrics differ a hundredfold, and the fit would take so distant a case for an outlier.
void match_slowest_case(Machine& machine, std::span<const Observation> observations) {
  const Observation& largest = *std::ranges::max_element(observations, {}, &Observation::measured);
  NcclCosts& nccl = machine.nodes.front().nccl;
  std::vector<Figure*> rates{&nccl.direct, &nccl.switched, &nccl.pcie};
  if (machine.network && largest.target->placement.nodes > 1) {
    Figure& wire = machine.network->regimes.back().bandwidth;
    rates = {wire.origin == Origin::assumed ? &wire : &nccl.network};
  }
  for (int turn = 0; turn < 4; ++turn) {
    const double ratio =
        forecast({*largest.workload, largest.arguments, *largest.target}).time / largest.measured;
    if (ratio > 0.8 || (!largest.target->fabric.on_gpus() && largest.target->placement.nodes == 1))
      return;
    for (Figure* rate : rates) *rate = {{Origin::fitted, 0.1}, rate->si * ratio};
  }
}

/// Returns the median error that is left.
double fit_collectives(Machine& machine, const std::vector<CasesFile>& files, bool any_nccl) {
  const std::shared_ptr<Machine> shared(&machine, [](Machine* /*borrowed*/) {});
  const CasesRequest request;
  std::deque<CaseResolver> resolvers;
  std::vector<Observation> observations;
  for (const CasesFile& file : files) {
    CaseResolver& resolver = resolvers.emplace_back(file, request, shared);
    for (const CsvRow& row : file.rows) {
      CaseResolver::Case one = located(file.name, [&] { return resolver.resolve(row); });
      observations.push_back(
          {&one.workload, std::move(one.arguments), &one.target, resolver.measured(row)});
    }
  }
  if (observations.size() < 2) return 0;
  match_slowest_case(machine, observations);
  const auto adjustable = [&](const MachineKey& key) {
    const std::string name = key.name();
    const bool open = key.provenance()->origin != Origin::measured &&
                      (name.starts_with("network.") || name.starts_with("shared_memory."));
    return is_performance_figure(key) && (open || (any_nccl && name.starts_with("nccl.")));
  };
  return fit_machine(machine, observations, {.adjustable = adjustable, .harness = false})
      .fitted.median;
}

}  // namespace

CasesFile benchmark_cases(std::span<const FoundRuns> tables, const std::string& file,
                          const PlacementOptions& placement, const NodeType& node) {
  CasesFile cases{.name = file,
                  .header = {"workload", "on", "nodes", "ranks", "bytes", "algorithm",
                             std::string(measured_column)}};
  for (const FoundRuns& table : tables) {
    const auto [nodes, ranks] = located(file, [&] { return placement_of(table, placement, node); });
    if (table.streams > 1)
      refuse("{}: no workload streams between several pairs; give this file to \"hetcast import\"",
             file);
    // OSU gives each rank's part of these two, and runs MPI's algorithms even between GPUs.
    const bool parts =
        !table.nccl && (table.workload == "alltoall" || table.workload == "allgather");
    std::string algorithm =
        !table.nccl && table.on_gpus && !has_two_ranks(table) ? "hierarchical" : "";
    if (!algorithm.empty() && table.workload == "broadcast") algorithm = "tree";
    for (const FoundRuns::Run& run : table.runs) {
      if (table.streams > 0 && run.bytes < bandwidth_bound) continue;
      cases.rows.push_back(
          {run.line,
           {table.workload, table.on_gpus ? "gpu" : "cpu", std::to_string(nodes),
            std::to_string(ranks),
            fmt::format("{:.0f}", run.bytes.si() * (parts ? 1.0 * nodes * ranks : 1)), algorithm,
            fmt::format("{}", run.time.si())}});
    }
  }
  if (std::ranges::all_of(tables, has_two_ranks)) cases.header[5].clear();
  cases.columns = cases.header;
  return cases;
}

CasesFile hpl_cases(std::span<const HplRun> runs, const std::string& file,
                    const PlacementOptions& placement, const NodeType& node) {
  CasesFile cases{
      .name = file,
      .header = {"workload", "nodes", "ranks", "n", "nb", "p", "q", std::string(measured_column)}};
  cases.columns = cases.header;
  const int room = node.gpus.empty() || placement.on == Device::cpu
                       ? node.cpu.cores()
                       : placement.gpus.value_or(static_cast<int>(node.gpus.size()));
  for (const auto& [line, n, nb, p, q, time] : runs) {
    const int nodes = placement.nodes.value_or((p * q - 1) / placement.ranks.value_or(room) + 1);
    if (p * q % nodes != 0)
      refuse("{}:{}: {} ranks do not fill {} nodes evenly; add --nodes", file, line, p * q, nodes);
    CsvRow& row = cases.rows.emplace_back(CsvRow{line, {"hpl"}});
    for (const double value :
         {1.0 * nodes, 1.0 * p * q / nodes, n, nb, 1.0 * p, 1.0 * q, time.si()})
      row.cells.push_back(fmt::format("{}", value));
  }
  return cases;
}

void apply_benchmarks(Machine& machine, std::span<const Findings> files,
                      const PlacementOptions& placement, Assumptions& assumed,
                      std::vector<std::string>& warnings) {
  NodeType& node = machine.nodes.front();
  std::vector<CasesFile> collectives;
  bool any_nccl = false;
  const auto apply = [&](const FoundRuns& table, const std::string& file) {
    const int nodes = placement_of(table, placement, node).first;
    Messaging& medium = nodes > 1 ? network_of(machine, assumed) : node.shared_memory;
    if (machine.network && nodes > 1)
      machine.network->measured_nodes = std::max(machine.network->measured_nodes, nodes);
    if (has_two_ranks(table)) {
      apply_pair(medium, table, node.nics);
      if (!placement.nodes)
        assumed.push_back(fmt::format("the ranks of {} ran on two nodes (--nodes 1)", file));
    } else {
      collectives.push_back(benchmark_cases({&table, 1}, file, placement, node));
      any_nccl = any_nccl || table.nccl;
    }
  };
  std::vector<std::pair<const FoundRuns*, std::string>> tables;
  for (const Findings& file : files) {
    for (const FoundRuns& table : file.tables) tables.emplace_back(&table, file.file);
  }
  // Streams come last, since they correct the rate of what latencies gave.
  std::ranges::stable_partition(tables,
                                [](const auto& entry) { return entry.first->streams == 0; });
  for (const auto& [table, file] : tables) {
    try {
      apply(*table, file);
    } catch (const InputError& error) {
      warnings.push_back(
          fmt::format("{}:{} was not used: {}", file, table->runs[0].line, error.what()));
    }
  }
  if (const double error = fit_collectives(machine, collectives, any_nccl); error > 0.2)
    warnings.push_back(
        fmt::format("the machine misses the tables' times by {:.0f}% in the median; name its "
                    "--gpu, or add its topology",
                    100 * error));
}

}  // namespace hetcast
