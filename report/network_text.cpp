#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {

std::string to_terminal(const NetworkReport& report) {
  const Topology::Facts& facts = report.topology;
  Table head("ll");
  head.add({"Topology", fmt::format("{}: {} endpoints, {} switches, {} links between them",
                                    facts.name, facts.endpoints, facts.switches, facts.links)});
  head.add({"Diameter", fmt::format("{} hops", facts.diameter)});
  head.add({"Bisection", fmt::format("{} links", facts.bisection)});
  head.add(
      {"Traffic", fmt::format("{}, with {} routing", report.traffic, name_of(report.routing))});
  head.add({"Mean hops", fmt::format("{:.2f}{}", report.mean_hops,
                                     report.latencies.empty() ? ", of uniform traffic" : "")});
  head.add({"Saturation",
            fmt::format("{:.3g} of the injection bandwidth", report.saturation_throughput)});
  for (const std::string& sentence : facts.assumptions) head.add({"Assumed", sentence});
  if (report.latencies.empty()) return head.text();
  Table latencies("rr");
  latencies.add({"Load", "Latency in packet times"});
  for (const auto [load, time] : report.latencies)
    latencies.add({fmt::format("{:.3g}", load), fmt::format("{:.1f}", time)});
  return head.text() + "\n" + latencies.text();
}

}  // namespace hetcast
