#include "model/node/links.hpp"

#include <array>

namespace hetcast {

namespace {

bool is_numbered(std::string_view name, std::string_view stem) {
  return name.starts_with(stem) && name.size() > stem.size() &&
         name.find_first_not_of("0123456789", stem.size()) == std::string_view::npos;
}

}  // namespace

bool is_gpu(std::string_view name) { return is_numbered(name, "gpu"); }

bool is_socket(std::string_view name) { return is_numbered(name, "cpu"); }

std::string End::name() const {
  constexpr auto stems = spellings("host", "cpu", "gpu", "nic");
  return kind == Kind::host ? "host"
                            : fmt::format("{}{}", stems.at(static_cast<std::size_t>(kind)), number);
}

std::string gpu_name(std::size_t number) { return End::gpu(number).name(); }

std::vector<std::string> endpoints(const NodeType& node) {
  std::vector<std::string> names;
  for (int i = 0; i < node.cpu.sockets; ++i) names.push_back(fmt::format("cpu{}", i));
  for (std::size_t i = 0; i < node.gpus.size(); ++i) names.push_back(gpu_name(i));
  for (int i = 0; i < node.nics; ++i) names.push_back(fmt::format("nic{}", i));
  names.insert(names.end(), node.switches.begin(), node.switches.end());
  return names;
}

ByteRate pcie_line_rate(int generation, int lanes) {
  // 8b/10b, then 128b/130b, then flits of 242 B in 256.
  constexpr std::array lane_rates{0.25e9,          0.5e9,           1e9 * 128 / 130,
                                  2e9 * 128 / 130, 4e9 * 128 / 130, 8e9 * 242 / 256};
  if (generation < 1 || generation > static_cast<int>(lane_rates.size()))
    refuse("there is no PCIe generation {}; choose from 1 to 6", generation);
  return ByteRate{lane_rates.at(static_cast<std::size_t>(generation - 1)) * lanes};
}

Link pcie_link(std::string host, std::string device, int generation, int lanes) {
  // A packet's framing, header, checksum and share of the acknowledgements.
  constexpr double overhead = 32;
  const double payload = generation >= 5 ? 256 : 128;
  // Requests and acknowledgements travel against the data. bench/link_fit prints these.
  const double duplex = generation >= 5 ? 0.921 : 0.841;
  return {.from = std::move(host),
          .to = std::move(device),
          .bandwidth = {pcie_line_rate(generation, lanes) * payload / (payload + overhead),
                        {Origin::datasheet, 0.05}},
          .latency = usual_link_latency(),
          .duplex = {duplex, {Origin::fitted, 0.1}}};
}

Link peer_link(std::string start, std::string end, const Parameter<ByteRate>& nominal) {
  // One 16 B header flit for 256 B.
  return {.from = std::move(start),
          .to = std::move(end),
          .kind = LinkKind::nvlink,
          .bandwidth = {nominal.value() * 256 / 272, nominal},
          .latency = usual_link_latency()};
}

Parameter<Seconds> usual_link_latency() { return {0.3 * microsecond, from(Origin::assumed)}; }

}  // namespace hetcast
