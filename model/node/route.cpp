#include "model/node/route.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

namespace hetcast {
namespace {

struct Hop {
  const Link* link;
  bool forward;

  auto operator<=>(const Hop&) const = default;
  [[nodiscard]] const Parameter<ByteRate>& bandwidth() const {
    return forward || !link->reverse_bandwidth.known() ? link->bandwidth : link->reverse_bandwidth;
  }
};

struct Reached {
  std::string_view name;
  std::vector<Hop> hops;
};

/// Breadth first, from the end that is a device, since "host" names no single vertex.
std::vector<Hop> find_hops(const NodeType& node, const Flow& flow) {
  const bool backwards = flow.from == "host";
  const std::string& goal = backwards ? flow.from : flow.to;
  std::vector<Reached> reached{{backwards ? flow.to : flow.from, {}}};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Reached here = reached[next];
    if (here.name == goal || (goal == "host" && here.name.starts_with("cpu"))) return here.hops;
    if (next > 0 && (here.name.starts_with("gpu") || here.name.starts_with("nic"))) continue;
    for (const Link& link : node.links) {
      if (link.from != here.name && link.to != here.name) continue;
      const std::string_view there = link.from == here.name ? link.to : link.from;
      if (std::ranges::find(reached, there, &Reached::name) != reached.end()) continue;
      reached.push_back({there, here.hops});
      reached.back().hops.push_back({&link, (link.from == here.name) != backwards});
    }
  }
  refuse("no route leads from {} to {}; add the missing entry to the node's \"links\"", flow.from,
         flow.to);
}

}  // namespace

std::string gpu_name(std::size_t number) { return fmt::format("gpu{}", number); }

std::vector<std::string> endpoints(const NodeType& node) {
  std::vector<std::string> names = node.switches;
  for (int i = 0; i < node.cpu.sockets; ++i) names.push_back(fmt::format("cpu{}", i));
  for (std::size_t i = 0; i < node.gpus.size(); ++i) names.push_back(gpu_name(i));
  for (int i = 0; i < node.nics; ++i) names.push_back(fmt::format("nic{}", i));
  return names;
}

Route slowest_route(const NodeType& node, std::span<const Flow> flows) {
  Route route{.bandwidth = ByteRate{std::numeric_limits<double>::infinity()}};
  std::map<Hop, int> load;
  for (const Flow& flow : flows) {
    Seconds latency;
    for (const Hop& hop : find_hops(node, flow)) {
      ++load[hop];
      latency += hop.link->latency.value();
    }
    route.latency = std::max(route.latency, latency);
  }
  for (const auto& [hop, count] : load) {
    if (const ByteRate share = hop.bandwidth().value() / count; share < route.bandwidth) {
      route.bandwidth = share;
      route.limit = &hop.bandwidth();
    }
  }
  expects(route.limit != nullptr, "a flow joins two different ends");
  return route;
}

Link pcie_link(std::string host, std::string device, int generation, int lanes) {
  // Bytes per second and lane after line coding: 8b/10b, then 128b/130b, then 242B/256B flits.
  constexpr std::array lane_rates{0.25e9,          0.5e9,           1e9 * 128 / 130,
                                  2e9 * 128 / 130, 4e9 * 128 / 130, 8e9 * 242 / 256};
  // Pinned copies reach 12.35 GB/s of 15.75 on PCIe 3 (RRZE gpu-benches) and 55 of 63 on PCIe 5.
  constexpr std::array payload_shares{0.78, 0.78, 0.784, 0.81, 0.87, 0.87};
  if (generation < 1 || generation > static_cast<int>(lane_rates.size())) {
    refuse("there is no PCIe generation {}; choose from 1 to 6", generation);
  }
  const auto row = static_cast<std::size_t>(generation - 1);
  return {.from = std::move(host),
          .to = std::move(device),
          .bandwidth = {ByteRate{lane_rates.at(row) * payload_shares.at(row) * lanes},
                        {Origin::datasheet, 0.06}},
          .latency = {2 * microsecond, from(Origin::assumed)}};
}

}  // namespace hetcast
