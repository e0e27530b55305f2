#include "bench/link_fit/timings.hpp"

#include <algorithm>
#include <regex>

#include "api/resolve.hpp"
#include "formats/files.hpp"
#include "model/text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

using Row = std::map<std::string, std::string>;

std::vector<Row> read_table(const std::filesystem::path& path) {
  // The reader of cases finds the header by its column of workloads.
  std::string text = read_text(path, 16 * mebibyte);
  if (!text.starts_with("workload")) text.replace(0, text.find(','), "workload");
  const CasesFile file = parse_cases(text, path.string());
  std::vector<Row> rows;
  for (const CsvRow& cells : file.rows) {
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.cells.size(); ++i) row[file.columns[i]] = cells.cells[i];
    row.try_emplace("machine", row["workload"]);
  }
  return rows;
}

Forecast without_interval(Seconds time) { return {time, time, time}; }

/// The first pair of GPUs that a row of pairs.csv can mean.
Flow pair_for(const NodeType& node, const Row& row) {
  NodeType on_pcie = node;
  std::erase_if(on_pcie.links, [](const Link& link) { return link.kind == LinkKind::nvlink; });
  on_pcie.peer_access = PeerAccess::all;
  for (Gpu& gpu : on_pcie.gpus) gpu.stages_peer_copies = false;
  const NodeGraph tree(on_pcie);
  const NodeGraph whole(node);
  for (std::size_t to = 1; to < node.gpus.size(); ++to) {
    const Route route = tree.route(End::gpu(0), End::gpu(to));
    std::string path = route.hops.size() == 2 ? "same-switch" : "same-upper-switch";
    if (route.kind != RouteKind::one_switch)
      path = route.kind == RouteKind::through_root ? "same-socket" : "other-socket";
    const Route real = whole.route(End::gpu(0), End::gpu(to));
    const double nvlinks =
        real.kind == RouteKind::nvlink ? std::round(real.bandwidth() / ByteRate{23e9}) : 0;
    if (path == row.at("pcie_path") && nvlinks == std::stod(row.at("nvlinks")))
      return {End::gpu(0), End::gpu(to)};
  }
  refuse("{} has no pair on the path {}", row.at("machine"), row.at("pcie_path"));
}

/// The flows of a pattern of concurrent.csv. None, for one that crosses the network.
std::vector<Flow> flows_for(const std::string& pattern, std::size_t count) {
  std::vector<Flow> flows;
  const auto says = [&](const char* words) { return pattern.contains(words); };
  const auto add = [&](std::size_t from, std::size_t to) {
    flows.push_back({End::gpu(from), End::gpu(to)});
  };
  const std::regex named("GPU(\\d) to GPU(\\d)");
  for (std::sregex_iterator match(pattern.begin(), pattern.end(), named);
       match != std::sregex_iterator(); ++match)
    add(std::stoul((*match)[1]), std::stoul((*match)[2]));
  if (!flows.empty() || says("MPI")) return flows;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t others = count == 56 ? 7 : 3;
    if (says("host")) {
      flows.push_back(pattern.starts_with("host") ? Flow{{}, End::gpu(i)} : Flow{End::gpu(i), {}});
    } else if (says("(i+")) {
      add((i + std::stoul(pattern.substr(pattern.find('+') + 1))) % 8, i);
    } else if (count == 56 || count == 12) {
      add(i / others, (i / others + 1 + i % others) % (others + 1));
    } else if (count == 16) {
      add(i / 4, 4 + i % 4);
    } else if (says("each way")) {
      add(4 * i, 4 - 4 * i);
    } else if (says("inside")) {
      add(2 * i, 2 * i + 1);
    } else if (says("leaves of one half")) {
      add(4 * i, 4 * i + 2);
    } else {
      add(i * 2 % 4 + i / 2, 4 + i * 2 % 4 + i / 2);
    }
  }
  return flows;
}

class CorpusReader {
 public:
  LinkCorpus read(const std::filesystem::path& data) {
    for (const Row& row : read_table(data / "node-links/pairs.csv")) add_pair(row);
    for (const Row& row : read_table(data / "node-links/concurrent.csv")) add_concurrent(row);
    for (const Row& row : read_table(data / "node-links/host-copy.csv")) add_host_copy(row);
    for (const Row& row : read_table(data / "collectives/cases.csv")) add_collective(row);
    return std::move(corpus_);
  }

 private:
  const std::shared_ptr<Machine>& machine(const Row& row, bool peer_access = true) {
    const std::string& name = row.at("machine");
    std::shared_ptr<Machine>& entry = corpus_.machines[name + (peer_access ? "" : ", off")];
    if (entry) return entry;
    const std::filesystem::path file = std::filesystem::path(HETCAST_MACHINES) / (name + ".yaml");
    entry = std::make_shared<Machine>(
        load_machine({.machine = std::filesystem::exists(file) ? file.string() : name}));
    if (!peer_access) {
      std::erase_if(entry->nodes[0].links,
                    [](const Link& link) { return link.kind == LinkKind::nvlink; });
      entry->nodes[0].peer_access = PeerAccess::none;
    }
    return entry;
  }

  void add(const std::string& family, const Row& row, Seconds measured,
           std::function<Forecast()> predict) {
    std::string label;
    for (const auto& [column, cell] : row) label += cell + " ";
    // One repository's files count as one source.
    const std::string& source = row.at("source");
    std::string origin = source;
    for (const auto& [part, name] : {std::pair{"abci", "abci"},
                                     {"titanrtx", "wohlbier"},
                                     {"dgx2", "wohlbier"},
                                     {"superbench", "superbench"},
                                     {"rtx6kpro", "rtx6kpro"}})
      origin = source.contains(part) ? name : origin;
    corpus_.timings.push_back({family, origin, label, measured, std::move(predict)});
  }

  /// The time of one byte at the total rate. Patterns of all pairs are timed to their end.
  void add_rate(const std::string& family, const Row& row, const NodeType& node,
                const std::vector<Flow>& flows, double gigabytes) {
    add(family, row, Seconds{1e-9 / gigabytes}, [graph = NodeGraph(node), flows] {
      ByteRate total;
      for (const ByteRate rate : fair_rates(graph, flows)) total += rate;
      return without_interval(flows.size() > 8
                                  ? drain(graph, flows).time / static_cast<double>(flows.size())
                                  : Bytes{1} / total);
    });
  }

  void add_pair(const Row& row) {
    const Flow flow = pair_for(machine(row)->nodes[0], row);
    const NodeType& node = machine(row, row.at("peer_access") == "on")->nodes[0];
    const double value = std::stod(row.at("median"));
    if (row.at("quantity") == "latency") {
      add("pairs, latency", row, value * microsecond,
          [graph = NodeGraph(node), flow] { return without_interval(copy_latency(graph, flow)); });
    } else {
      add_rate("pairs, bandwidth", row, node,
               row.at("quantity") == "bidirectional" ? std::vector{flow, {flow.to, flow.from}}
                                                     : std::vector{flow},
               value);
    }
  }

  void add_concurrent(const Row& row) {
    const std::vector<Flow> flows = flows_for(row.at("pattern"), std::stoul(row.at("flows")));
    if (!flows.empty())
      add_rate("concurrent copies", row, machine(row)->nodes[0], flows,
               std::stod(row.at("total_gb_per_s")));
  }

  void add_host_copy(const Row& row) {
    Flow flow{{End::Kind::cpu, 0},
              End::gpu(row.at("placement").ends_with('2') ? 2 : 0),
              Bytes{std::stod(row.at("bytes"))},
              row.at("host_memory") == "pinned"};
    if (row.at("direction") == "gpu-to-host") std::swap(flow.from, flow.to);
    add("host copies", row, flow.bytes / ByteRate{1e9 * std::stod(row.at("gb_per_s"))},
        [graph = NodeGraph(machine(row)->nodes[0]), flow] {
          return without_interval(copy_time(graph, {&flow, 1}).time);
        });
  }

  void add_collective(const Row& row) {
    std::shared_ptr<Workload>& workload = workloads_[row.at("workload")];
    if (!workload) workload = std::make_shared<Workload>(load_workload(row.at("workload")));
    const int nodes = std::stoi(row.at("nodes"));
    add(fmt::format("collectives, {}, {} 16 MiB", nodes == 1 ? "one node" : "several nodes",
                    std::stod(row.at("bytes")) >= 16 * mebibyte.si() ? "from" : "under"),
        row, Seconds{std::stod(row.at("measured_seconds"))},
        [workload, arguments = parse_definitions(*workload, {"bytes=" + row.at("bytes")}),
         target = place(machine(row), {.nodes = nodes, .gpus = std::stoi(row.at("gpus"))},
                        *workload)] { return forecast({*workload, arguments, target}); });
  }

  LinkCorpus corpus_;
  std::map<std::string, std::shared_ptr<Workload>> workloads_;
};

}  // namespace

LinkCorpus read_link_corpus(const std::filesystem::path& data) { return CorpusReader().read(data); }

}  // namespace hetcast
