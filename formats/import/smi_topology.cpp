// The matrix of nvidia-smi topo -m.

#include <algorithm>
#include <map>
#include <numeric>

#include "formats/import/readers.hpp"
#include "model/node/links.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

struct SmiDevice {
  std::string name;
  std::vector<std::string> paths;
  std::string affinity;
};

double nvlinks_in(const std::string& path) {
  return path.starts_with("NV") ? plain_number(path.substr(2)).value_or(0) : 0;
}

std::vector<SmiDevice> read_matrix(PastedLines lines, Findings& findings, FoundWiring& wiring) {
  constexpr auto known_paths = spellings("X", "PIX", "PXB", "PHB", "NODE", "SYS", "SOC");
  const std::vector<std::string>& header = lines[0].words;
  const std::vector labels(header.begin(), std::ranges::find(header, "CPU"));
  if (labels.size() > 512)
    refuse("{}:{}: a node has at most 256 GPUs and 256 NICs", findings.file, lines[0].number);
  std::vector<SmiDevice> devices;
  const auto* row = lines.data();
  for (const std::string& label : labels) {
    const int previous = row->number;
    row = std::find_if(row + 1, lines.data() + lines.size(),
                       [&](const PastedLine& line) { return line.words[0] == label; });
    if (row == lines.data() + lines.size() || row->words.size() <= labels.size())
      refuse_cut(findings, previous, fmt::format("the row of {} is missing or short", label));
    const auto cells = std::span(row->words).subspan(1, labels.size());
    for (const std::string& cell : cells) {
      if (nvlinks_in(cell) <= 0 && !std::ranges::contains(known_paths, cell))
        refuse_cut(findings, row->number, fmt::format("\"{}\" is no kind of connection", cell));
    }
    devices.push_back(
        {label.starts_with("GPU") ? gpu_name(findings.gpus++) : fmt::format("nic{}", wiring.nics++),
         {cells.begin(), cells.end()},
         row->words.size() > labels.size() + 1 ? row->words[labels.size() + 1] : ""});
  }
  return devices;
}

/// For each device, the first of those that paths of `kinds` join it to. NVLink hides the PCIe path
/// between two GPUs, but a NIC that both are near still shows it.
std::vector<std::size_t> groups_by(const std::vector<SmiDevice>& devices,
                                   std::initializer_list<std::string_view> kinds) {
  std::vector<std::size_t> groups(devices.size());
  std::ranges::iota(groups, 0);
  for (std::size_t a = 0; a < devices.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const auto [first, second] = std::minmax({groups[a], groups[b]});
      if (std::ranges::contains(kinds, devices[a].paths[b]))
        std::ranges::replace(groups, second, first);
    }
  }
  return groups;
}

std::vector<std::size_t> sockets_of(const std::vector<SmiDevice>& devices) {
  std::vector<std::size_t> sockets;
  for (const SmiDevice& device : devices) {
    std::vector<bool> apart(devices.size());
    for (std::size_t other = 0; other < sockets.size(); ++other) {
      const std::string& theirs = devices[other].affinity;
      const bool hidden = nvlinks_in(device.paths[other]) > 0 && !theirs.empty() &&
                          !device.affinity.empty() && theirs != device.affinity;
      if (hidden || device.paths[other] == "SYS" || device.paths[other] == "SOC")
        apart[sockets[other]] = true;
    }
    sockets.push_back(static_cast<std::size_t>(std::ranges::find(apart, false) - apart.begin()));
  }
  return sockets;
}

void add_pcie_tree(const std::vector<SmiDevice>& devices, FoundWiring& wiring) {
  const std::vector<std::size_t> sockets = sockets_of(devices);
  const std::vector<std::size_t> upper = groups_by(devices, {"PIX", "PXB"});
  const std::vector<std::size_t> lower = groups_by(devices, {"PIX"});
  wiring.sockets = static_cast<int>(std::ranges::max(sockets)) + 1;
  std::map<std::pair<bool, std::size_t>, std::string> names;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    std::string parent = fmt::format("cpu{}", sockets[i]);
    const auto descend = [&](bool is_lower, std::size_t group) {
      const auto [entry, is_new] =
          names.try_emplace({is_lower, group}, fmt::format("switch{}", names.size()));
      if (is_new) wiring.links.push_back({parent, wiring.switches.emplace_back(entry->second)});
      parent = entry->second;
    };
    if (std::ranges::count(upper, upper[i]) > std::ranges::count(lower, lower[i]))
      descend(false, upper[i]);
    if (std::ranges::count(lower, lower[i]) > 1) descend(true, lower[i]);
    wiring.links.push_back({parent, devices[i].name});
  }
}

void add_nvlinks(const std::vector<SmiDevice>& devices, FoundWiring& wiring) {
  // No GPU has more, so GPUs that show more to all their peers together reach them through a
  // switch.
  constexpr double most_links = 18;
  std::vector<double> links(devices.size());
  std::ranges::transform(devices[0].paths, links.begin(), nvlinks_in);
  const bool switched = std::accumulate(links.begin(), links.end(), 0.0) > most_links;
  if (switched) wiring.switches.emplace_back("nvswitch");
  for (std::size_t a = 0; a < devices.size(); ++a) {
    if (switched && is_gpu(devices[a].name))
      wiring.links.push_back({.from = "nvswitch",
                              .to = devices[a].name,
                              .kind = LinkKind::nvlink,
                              .count = std::ranges::max(links)});
    for (std::size_t b = 0; b < a && !switched; ++b) {
      if (const double count = nvlinks_in(devices[a].paths[b]); count > 0)
        wiring.links.push_back({.from = devices[b].name,
                                .to = devices[a].name,
                                .kind = LinkKind::nvlink,
                                .count = count});
    }
  }
}

}  // namespace

bool read_smi_topology(PastedLines lines, Findings& findings) {
  const auto header = std::ranges::find_if(lines, [](const PastedLine& line) {
    return line.words[0] == "GPU0" && line.words.size() > 1 &&
           (line.words[1] == "GPU1" || line.has("CPU Affinity"));
  });
  if (header == lines.end()) return false;
  FoundWiring wiring{.detail = 1, .shows_nvlinks = true};
  const std::vector<SmiDevice> devices = read_matrix({header, lines.end()}, findings, wiring);
  add_pcie_tree(devices, wiring);
  add_nvlinks(devices, wiring);
  findings.wiring = std::move(wiring);
  return true;
}

}  // namespace hetcast
