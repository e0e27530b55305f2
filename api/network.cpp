#include "api/hetcast.hpp"
#include "formats/topology_text.hpp"

namespace hetcast {

NetworkReport network(const NetworkRequest& request) {
  const TopologyPointer topology = read_topology(request.topology);
  const auto routing = parse_enum<Routing>(request.routing, "routing");
  if (request.traffic.find_first_of("/.") == std::string::npos)
    return analyse_network(*topology, parse_enum<TrafficPattern>(request.traffic, "traffic"),
                           routing);
  check_size(*topology);
  NetworkReport report = analyse_network(
      *topology, TrafficPattern::uniform, routing,
      read_traffic_matrix(request.traffic, static_cast<std::size_t>(topology->facts().endpoints)));
  report.traffic = request.traffic;
  return report;
}

}  // namespace hetcast
