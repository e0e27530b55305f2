#include "formats/import/pci_tree.hpp"

#include <algorithm>
#include <numeric>

#include "model/node/links.hpp"

namespace hetcast {

bool parse_element(std::string_view text, const std::string& root, const Findings& findings,
                   pugi::xml_document& document) {
  constexpr int deepest = 64;
  const std::size_t start = std::min(text.find("<" + root + ">"), text.find("<" + root + " "));
  if (start == std::string_view::npos) return false;
  const std::string closing = "</" + root + ">";
  const std::size_t end = text.find(closing, start);
  const std::string_view element =
      text.substr(start, end == std::string_view::npos ? end : end + closing.size() - start);
  if (const pugi::xml_parse_result result = document.load_buffer(element.data(), element.size());
      !result) {
    const std::string_view before = text.substr(0, start + static_cast<std::size_t>(result.offset));
    refuse_cut(findings, 1 + static_cast<int>(std::ranges::count(before, '\n')),
               fmt::format("the XML is broken ({})", result.description()));
  }
  struct DepthCheck : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& /*node*/) override { return depth() < deepest; }
  } check;
  if (!document.traverse(check))
    refuse("{}: elements nest more than {} deep; save the tool's own output", findings.file,
           deepest);
  return true;
}

std::string PciTree::add_switch(FoundLink uplink) {
  const std::string key = fmt::format("#{}", switches_.size());
  switches_[key] = std::move(uplink);
  return key;
}

std::size_t PciTree::add_gpu(FoundLink uplink, std::string rank, std::string address) {
  // An idle GPU drops its link to the first generation.
  if (uplink.generation == 1) uplink.generation = 0;
  gpus_.push_back({std::move(uplink), std::move(rank), std::move(address)});
  return gpus_.size() - 1;
}

void PciTree::add_nic(FoundLink uplink) { nics_.push_back(std::move(uplink)); }

std::vector<std::string> PciTree::finish(Findings& findings, FoundWiring& wiring) {
  const auto attach = [&](const auto& self, FoundLink link, const std::string& name) -> void {
    if (const auto parent = switches_.find(link.from); parent != switches_.end()) {
      if (parent->second.to.empty()) {
        parent->second.to =
            wiring.switches.emplace_back(fmt::format("switch{}", wiring.switches.size()));
        self(self, parent->second, parent->second.to);
      }
      link.from = parent->second.to;
    }
    link.to = name;
    wiring.links.push_back(std::move(link));
  };
  std::vector<std::size_t> order(gpus_.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return std::tie(gpus_[i].rank, gpus_[i].address); });
  std::vector<std::string> names(gpus_.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    names[order[i]] = gpu_name(i);
    wiring.addresses.push_back(gpus_[order[i]].address);
    attach(attach, gpus_[order[i]].uplink, gpu_name(i));
  }
  for (const FoundLink& nic : nics_) attach(attach, nic, fmt::format("nic{}", wiring.nics++));
  findings.gpus = gpus_.size();
  return names;
}

void add_peer_link(FoundWiring& wiring, const FoundLink& link) {
  const auto same = std::ranges::find_if(wiring.links, [&](const FoundLink& other) {
    return other.kind == link.kind && other.from == link.from && other.to == link.to;
  });
  if (same == wiring.links.end()) {
    wiring.links.push_back(link);
  } else {
    same->count += link.count;
    same->nominal += link.nominal;
  }
  if (link.from == "nvswitch" && !std::ranges::contains(wiring.switches, link.from))
    wiring.switches.push_back(link.from);
}

}  // namespace hetcast
