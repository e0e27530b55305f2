#pragma once

#include <optional>

#include "model/named_enum.hpp"
#include "model/network/topology.hpp"

namespace hetcast {

enum class TrafficPattern {
  uniform,
  transpose,
  bit_complement,
  bit_reverse,
  shuffle,
  tornado,
  neighbor,
  worst_case
};
constexpr auto names_of(TrafficPattern /*tag*/) {
  return spellings("uniform", "transpose", "bit-complement", "bit-reverse", "shuffle", "tornado",
                   "neighbor", "worst-case");
}

enum class Routing { minimal, valiant, adaptive };
constexpr auto names_of(Routing /*tag*/) { return spellings("minimal", "valiant", "adaptive"); }

struct NetworkReport {
  struct Latency {
    /// Of the injection bandwidth.
    double load;
    /// In the times that one packet takes on one link.
    double packet_times;
  };

  Topology::Facts topology;
  std::string traffic;
  Routing routing = Routing::minimal;
  /// At low load.
  double mean_hops = 0;
  double saturation_throughput = 0;
  /// None for the worst case, of which only the busiest channel is known.
  std::vector<Latency> latencies;
};

/// Refuses a topology too large to hold each channel's load.
void check_size(const Topology& topology);

/// Traffic saturates when the busiest channel is full. Below that, each channel is an M/D/1 queue.
/// Adaptive routing gets the best mix of its two routes. A `matrix` replaces the pattern. Refuses a
/// combination that has no meaning.
/// Source:  Dally and Towles, Principles and Practices of Interconnection Networks, 2004.
[[nodiscard]] NetworkReport analyse_network(const Topology& topology, TrafficPattern traffic,
                                            Routing routing, std::span<const Stream> matrix = {});

}  // namespace hetcast
