#include "model/node/wiring.hpp"

#include <algorithm>
#include <map>

#include "model/node/route.hpp"

namespace hetcast {
namespace {

/// Rates within this factor of each other count as the same.
constexpr double alike = 1.15;

/// The fastest copy between `gpu` and any part of the host's memory.
const Transfer* best_host_copy(const NodeType& node, const std::string& gpu, bool upload) {
  const Transfer* best = nullptr;
  for (const Transfer& pair : node.transfers.pairs) {
    const bool matches =
        (upload ? pair.to : pair.from) == gpu && (upload ? pair.from : pair.to).starts_with("cpu");
    if (matches && pair.time.known() && (best == nullptr || pair.bandwidth() > best->bandwidth()))
      best = &pair;
  }
  return best;
}

void set_rates(Link& link, const Transfer& forward, const Transfer* backward) {
  link.bandwidth = {forward.bandwidth(), forward.time};
  link.latency = {forward.latency(), forward.time};
  if (backward != nullptr) link.reverse_bandwidth = {backward->bandwidth(), backward->time};
}

void share_uplinks(NodeType& node) {
  const Transfers& measured = node.transfers;
  if (!measured.all_uploads.known() || !measured.all_downloads.known()) return;
  std::map<std::string, double> gpus_on;
  ByteRate uploads;
  ByteRate downloads;
  for (const Link& link : node.links) {
    ++gpus_on[link.from];
    uploads += link.bandwidth.value();
    downloads += ByteRate{link.reverse_bandwidth.si};
  }
  if (uploads < alike * measured.all_uploads.value() &&
      downloads < alike * measured.all_downloads.value())
    return;
  for (Link& link : node.links) link.from = "uplink-" + link.from;
  for (const auto& [socket, gpus] : gpus_on) {
    const double share = gpus / static_cast<double>(node.gpus.size());
    node.switches.push_back("uplink-" + socket);
    node.links.push_back(
        {.from = socket,
         .to = node.switches.back(),
         .bandwidth = {share * measured.all_uploads.value(), measured.all_uploads},
         .reverse_bandwidth = {share * measured.all_downloads.value(), measured.all_downloads},
         .latency = {Seconds{}, measured.all_uploads}});
  }
}

void link_peers(NodeType& node) {
  const std::vector<Transfer>& pairs = node.transfers.pairs;
  for (const Transfer& pair : pairs) {
    if (!pair.time.known() || pair.from >= pair.to || !pair.from.starts_with("gpu")) continue;
    const Transfer* upload = best_host_copy(node, pair.to, true);
    const Transfer* source = best_host_copy(node, pair.from, true);
    if (upload == nullptr || source == nullptr) continue;
    const double ratio = pair.bandwidth() / upload->bandwidth();
    if (source->from == upload->from && ratio < alike && ratio > 1 / alike) continue;
    const auto back = std::ranges::find_if(pairs, [&](const Transfer& other) {
      return other.from == pair.to && other.to == pair.from && other.time.known();
    });
    node.links.push_back({.from = pair.from,
                          .to = pair.to,
                          .kind = ratio > alike * alike ? LinkKind::nvlink : LinkKind::pcie});
    set_rates(node.links.back(), pair, back == pairs.end() ? nullptr : &*back);
  }
}

}  // namespace

void apply_transfers(NodeType& node) {
  for (Link& link : node.links) {
    const Origin origin = link.bandwidth.origin;
    if (link.kind != LinkKind::pcie || (origin != Origin::datasheet && origin != Origin::assumed) ||
        link.from.starts_with("gpu") == link.to.starts_with("gpu"))
      continue;
    const bool upload = link.to.starts_with("gpu");
    const std::string& gpu = upload ? link.to : link.from;
    if (const Transfer* forward = best_host_copy(node, gpu, upload))
      set_rates(link, *forward, best_host_copy(node, gpu, !upload));
  }
}

void wire(NodeType& node) {
  node.links.clear();
  for (std::size_t i = 0; i < node.gpus.size(); ++i) {
    const std::string gpu = gpu_name(i);
    const Transfer* upload = best_host_copy(node, gpu, true);
    node.links.push_back(pcie_link(upload != nullptr ? upload->from : "cpu0", gpu,
                                   node.gpus[i].pcie_generation, node.gpus[i].pcie_lanes));
  }
  apply_transfers(node);
  share_uplinks(node);
  link_peers(node);
}

}  // namespace hetcast
