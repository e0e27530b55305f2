#include "model/node/wiring.hpp"

#include <algorithm>
#include <map>

#include "model/node/links.hpp"
#include "model/node/timed_copies.hpp"

namespace hetcast {
namespace {

constexpr int most_gpus = 256;

void share_uplinks(NodeType& node) {
  const Transfers& measured = node.transfers;
  if (!measured.all_uploads.known() || !measured.all_downloads.known()) return;
  std::map<std::string, double> gpus_on;
  ByteRate uploads;
  ByteRate downloads;
  for (const Link& link : node.links) {
    ++gpus_on[link.from];
    uploads += link.bandwidth.value();
    downloads += link.rate(false).value();
  }
  if (uploads < alike_rates * measured.all_uploads.value() &&
      downloads < alike_rates * measured.all_downloads.value())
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

void slow_to(Link& link, double share) {
  link.bandwidth.si *= std::min(1.0, share);
  link.reverse_bandwidth.si *= std::min(1.0, share);
}

void fit_slots(NodeType& node, const Gpu& gpu) {
  const auto at_gpu = [](const Link& link) { return is_gpu(link.from) || is_gpu(link.to); };
  std::erase_if(node.links, [&](const Link& link) {
    return link.kind == LinkKind::nvlink && at_gpu(link) && !gpu.peer_bandwidth.known() &&
           gpu.uuid.empty();
  });
  double nvlinks = 0;
  for (const Link& link : node.links)
    nvlinks += link.kind == LinkKind::nvlink && (link.from == "gpu0" || link.to == "gpu0")
                   ? link.bandwidth.si
                   : 0;
  const double own = pcie_line_rate(gpu.pcie_generation, gpu.pcie_lanes).si();
  for (Link& link : node.links) {
    if (link.kind == LinkKind::pcie && at_gpu(link) && link.bandwidth.si > own)
      slow_to(link, pcie_link("", "", gpu.pcie_generation, gpu.pcie_lanes).bandwidth.si /
                        link.bandwidth.si);
    if (link.kind == LinkKind::nvlink && gpu.peer_bandwidth.known() &&
        nvlinks > gpu.peer_bandwidth.si)
      slow_to(link, peer_link("", "", gpu.peer_bandwidth).bandwidth.si / nvlinks);
  }
}

}  // namespace

void wire(NodeType& node) {
  node.links.clear();
  for (std::size_t i = 0; i < node.gpus.size(); ++i) {
    const std::string gpu = gpu_name(i);
    const Transfer* upload = best_host_copy(node, gpu, true);
    node.links.push_back(pcie_link(upload != nullptr ? upload->from : "cpu0", gpu,
                                   node.gpus[i].pcie_generation, node.gpus[i].pcie_lanes));
    // The GPU's generation is a guess, which any timing overrules.
    if (upload != nullptr) node.links.back().bandwidth.origin = Origin::assumed;
  }
  apply_host_copies(node);
  share_uplinks(node);
  if (!node.transfers.pairs.empty()) link_sockets(node);
}

void install_gpu(NodeType& node, const Gpu& gpu, int count) {
  if (!node.gpus.empty()) {
    std::ranges::fill(node.gpus, gpu);
    fit_slots(node, gpu);
    return;
  }
  if (count > most_gpus)
    refuse("\"--gpus {}\" is too many for one node; the limit is {}", count, most_gpus);
  node.gpus.assign(static_cast<std::size_t>(count), gpu);
  const std::vector<Link> stated = node.links;
  wire(node);
  node.links.insert(node.links.begin(), stated.begin(), stated.end());
}

void link_sockets(NodeType& node) {
  if (std::ranges::count(node.links, LinkKind::socket, &Link::kind) > 0) return;
  // Links between sockets have kept to about half of one socket's memory bandwidth.
  const auto& memory = node.cpu.memory.bandwidth[Mix::load];
  ByteRate rate = memory.known() ? memory.at(node.cpu.cores()) / node.cpu.sockets / 2 : ByteRate{};
  for (const Link& link : node.links)
    rate = link.kind == LinkKind::pcie ? std::max(rate, link.bandwidth.value()) : rate;
  for (int a = 0; a < node.cpu.sockets; ++a) {
    for (int b = a + 1; b < node.cpu.sockets; ++b) {
      node.links.push_back({.from = fmt::format("cpu{}", a),
                            .to = fmt::format("cpu{}", b),
                            .kind = LinkKind::socket,
                            .bandwidth = {rate, from(Origin::assumed)},
                            .latency = usual_link_latency()});
    }
  }
}

}  // namespace hetcast
