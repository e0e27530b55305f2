#include <algorithm>

#include "api/benchmark_runs.hpp"
#include "api/resolve.hpp"
#include "formats/catalogue.hpp"
#include "formats/files.hpp"
#include "formats/gpu_file.hpp"
#include "formats/machine_file.hpp"
#include "formats/machine_keys.hpp"
#include "formats/machine_update.hpp"
#include "formats/machine_writer.hpp"
#include "model/machine/cpu_assumptions.hpp"
#include "model/node/links.hpp"
#include "model/node/wiring.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::string_view importer = "hetcast import";

/// An import starts empty, so it may replace only what an import alone made.
StoredMachine open_output(const ImportRequest& request) {
  StoredMachine earlier = open_to_replace(request.output);
  std::error_code absent;
  if (!earlier.machine ||
      std::filesystem::equivalent(request.output, request.target.machine, absent))
    return earlier;
  const Node* writer = earlier.document.find("written_by");
  if (writer == nullptr || writer->scalar != importer ||
      !earlier.machine->nodes[0].calibration.date.empty())
    refuse(
        "\"{0}\" holds a machine that this import would replace; add \"-m {0}\" to refine it, or "
        "choose another file with -o",
        request.output.string());
  return earlier;
}

bool is_peer_link(const FoundLink& link) { return link.kind != LinkKind::pcie; }

std::optional<FoundWiring> merged_wiring(std::span<const Findings> files) {
  std::optional<FoundWiring> best;
  for (const Findings& file : files) {
    if (file.wiring && (!best || file.wiring->detail > best->detail)) best = file.wiring;
  }
  for (const Findings& file : files) {
    if (!best || !file.wiring) continue;
    best->nic_rate = std::max(best->nic_rate, file.wiring->nic_rate);
    if (best->shows_nvlinks || !file.wiring->shows_nvlinks) continue;
    best->shows_nvlinks = true;
    std::ranges::copy_if(file.wiring->links, std::back_inserter(best->links), is_peer_link);
    if (std::ranges::contains(file.wiring->switches, "nvswitch"))
      best->switches.emplace_back("nvswitch");
  }
  return best;
}

class Importer {
 public:
  explicit Importer(const ImportRequest& request) : request_(request), target_(request.target) {
    for (const std::filesystem::path& file : request.files)
      files_.push_back(read_findings(read_text(file, 32 * mebibyte), file.string()));
    wiring_ = merged_wiring(files_);
    for (const std::string& setting : target_.settings) {
      const std::size_t equals = setting.find('=');
      const std::string key = lower_case(trim(setting.substr(0, equals)));
      if (equals != std::string::npos && std::ranges::contains(datasheet_keys, key)) {
        datasheet_[key] = trim(setting.substr(equals + 1));
      } else {
        settings_.push_back(setting);
      }
    }
  }

  Import run() {
    machine_ = load_machine({.machine = target_.machine.empty() ? "typical-host" : target_.machine,
                             .network = target_.network,
                             .topology = target_.topology});
    if (target_.machine.empty()) {
      machine_.name = request_.output.stem().string();
      machine_.description.clear();
      node().cpu.name = "an unnamed CPU";
    }
    set_cpu();
    const bool had_gpus = !node().gpus.empty();
    set_gpus();
    set_wiring(had_gpus);
    // Reading the file applies its transfers to its links.
    machine_ = read_machine(write_machine(machine_, std::string(importer)));
    for (const std::string& setting : settings_) apply_setting(machine_, setting);
    apply_benchmarks(machine_, files_, target_.placement, result_.assumed, result_.warnings);
    result_.machine = std::move(machine_);
    return std::move(result_);
  }

 private:
  NodeType& node() { return machine_.nodes.front(); }
  [[nodiscard]] int count(const std::string& key, int most) const {
    return datasheet_.contains(key)
               ? located("--set " + key, [&] { return parse_count(datasheet_.at(key), 1, most); })
               : 0;
  }

  void set_cpu() {
    Cpu& cpu = node().cpu;
    const bool stated = std::ranges::any_of(
        datasheet_, [](const auto& line) { return line.first.starts_with("cpu."); });
    if (wiring_ && (wiring_->detail == 3 || cpu.classes[0].clock.origin == Origin::assumed))
      cpu.sockets = wiring_->sockets;
    if (const Origin origin = cpu.memory.bandwidth[Mix::load].origin;
        origin == Origin::measured || origin == Origin::noisy) {
      if (stated)
        refuse(
            "the CPU of {} was measured, and datasheet lines would replace it; leave them out, or "
            "leave out -m",
            machine_.name);
      return;
    }
    if (!stated && !target_.machine.empty() && (!wiring_ || wiring_->cpu.cores == 0)) return;
    apply_datasheet(cpu, wiring_ ? wiring_->cpu : FoundCpu{}, datasheet_, result_.assumed);
    if (node().shared_memory.regimes[0].latency.origin == Origin::assumed)
      node().shared_memory = assumed_shared_memory(cpu);
  }

  /// Tables of collectives may have used only some of a node's GPUs.
  std::size_t count_gpus() {
    std::size_t gpus = node().gpus.size();
    std::string witness = machine_.name;
    for (const Findings& file : files_) {
      if (file.gpus == 0 && !file.wiring) continue;
      if (gpus > 0 && file.gpus != gpus)
        refuse("{} has {}, and {} has {}; import files of one node only", file.file,
               counted(static_cast<double>(file.gpus), "GPU"), witness, gpus);
      gpus = file.gpus;
      witness = file.file;
    }
    if (gpus > 0) return gpus;
    int wanted = target_.placement.gpus.value_or(0);
    for (const Findings& file : files_) {
      for (const FoundRuns& table : file.tables) {
        if (!table.on_gpus || target_.placement.gpus) continue;
        const int nodes = table.nodes > 0 ? table.nodes : target_.placement.nodes.value_or(0);
        wanted = std::max({wanted, 1, nodes > 0 ? table.ranks / nodes : std::min(8, table.ranks)});
        if (nodes == 0)
          result_.assumed.push_back(
              fmt::format("a node has {} (--gpus G)", counted(wanted, "GPU")));
      }
    }
    return static_cast<std::size_t>(std::max(wanted, target_.gpu.empty() ? 0 : 1));
  }

  void set_gpus() {
    const std::size_t gpus = count_gpus();
    if (gpus > 256) refuse("{} GPUs are too many for one node; the limit is 256", gpus);
    if (gpus == 0 || (!node().gpus.empty() && target_.gpu.empty())) return;
    const auto named = std::ranges::find_if(
        files_, [](const Findings& file) { return !file.gpu_product.empty(); });
    node().gpus.assign(
        gpus, target_.gpu.empty()
                  ? identify_gpu(named == files_.end() ? "" : named->gpu_product,
                                 wiring_ && std::ranges::any_of(wiring_->links, is_peer_link),
                                 result_.assumed)
                  : read_gpu(find_document(target_.gpu, {Shelf::gpus}, "GPU")));
  }

  void merge_transfers() {
    Transfers& known = node().transfers;
    for (const Findings& file : files_) {
      std::map<std::pair<std::string, std::string>, const Transfer*> latest;
      for (const Transfer& pair : file.transfers.pairs) latest[{pair.from, pair.to}] = &pair;
      std::erase_if(known.pairs,
                    [&](const Transfer& pair) { return latest.contains({pair.from, pair.to}); });
      std::ranges::copy_if(
          file.transfers.pairs, std::back_inserter(known.pairs),
          [&](const Transfer& pair) { return latest[{pair.from, pair.to}] == &pair; });
      if (file.transfers.all_uploads.known()) known.all_uploads = file.transfers.all_uploads;
      if (file.transfers.all_downloads.known()) known.all_downloads = file.transfers.all_downloads;
      for (Link& link : node().links) {
        const bool timed =
            link.bandwidth.origin == Origin::measured && (is_gpu(link.from) || is_gpu(link.to));
        if (!timed || file.transfers.pairs.empty() ||
            known.pairs.size() == file.transfers.pairs.size())
          continue;
        link.bandwidth.origin = Origin::assumed;
        if (link.reverse_bandwidth.known()) link.reverse_bandwidth.origin = Origin::assumed;
      }
    }
  }

  /// Every device on a root port of its own, spread over the sockets.
  FoundWiring plain_wiring() {
    const auto sockets = static_cast<std::size_t>(node().cpu.sockets);
    FoundWiring plain{.sockets = node().cpu.sockets, .nics = count("nics", 256)};
    plain.shows_nvlinks = std::ranges::any_of(node().transfers.pairs, [](const Transfer& pair) {
      return is_gpu(pair.from) && is_gpu(pair.to);
    });
    for (const auto& [kind, devices] : {std::pair{End::Kind::gpu, node().gpus.size()},
                                        {End::Kind::nic, static_cast<std::size_t>(plain.nics)}}) {
      for (std::size_t i = 0; i < devices; ++i)
        plain.links.push_back(
            {End{End::Kind::cpu, i * sockets / devices}.name(), End{kind, i}.name()});
    }
    if (plain.links.size() > 1)
      result_.assumed.emplace_back(
          "each GPU and NIC has a root port of its own (add a topology file)");
    return plain;
  }

  void set_wiring(bool had_gpus) {
    merge_transfers();
    if (wiring_) {
      apply_wiring(node(), *wiring_, count("pcie.generation", 6), result_.assumed);
    } else if (!had_gpus && node().transfers.all_uploads.known()) {
      wire(node());
    } else if (!had_gpus) {
      apply_wiring(node(), plain_wiring(), count("pcie.generation", 6), result_.assumed);
    } else if (datasheet_.contains("pcie.generation") || datasheet_.contains("nics")) {
      refuse(
          "{} has its links already; give its topology file again with this --set, or set "
          "pcie.bandwidth",
          machine_.name);
    }
    if (!node().gpus.empty() && node().gpus[0].peer_bandwidth.known() &&
        node().gpus[0].uuid.empty())
      install_gpu(node(), Gpu(node().gpus[0]), 0);
    if (machine_.network || !wiring_ || wiring_->nic_rate <= ByteRate{}) return;
    Network& network = machine_.network.emplace(
        read_network(find_document("ib-hdr", {Shelf::networks}, "network")));
    network.name = "its own network";
    network.description.clear();
    network.regimes[0].bandwidth.si = 0.97 * wiring_->nic_rate.si();
    result_.assumed.emplace_back(
        "the network has the NICs' rate, and the latency of InfiniBand (--network NAME)");
  }

  const ImportRequest& request_;
  const TargetOptions& target_;
  std::vector<Findings> files_;
  std::optional<FoundWiring> wiring_;
  std::map<std::string, std::string> datasheet_;
  std::vector<std::string> settings_;
  Machine machine_;
  Import result_;
};

}  // namespace

Import import_machine(const ImportRequest& request) {
  const TargetOptions& target = request.target;
  if (request.files.empty() && target.machine.empty() && target.gpu.empty() &&
      target.settings.empty())
    refuse("there is nothing to import; give files, or --gpu and --set");
  const StoredMachine earlier = open_output(request);
  Import result = Importer(request).run();
  replace_machine_file(earlier, result.machine, std::string(importer));
  return result;
}

}  // namespace hetcast
