#include "model/network/throughput.hpp"

#include <algorithm>
#include <bit>
#include <boost/math/tools/minima.hpp>
#include <cstdint>
#include <numeric>
#include <ranges>

#include "model/error.hpp"

namespace hetcast {
namespace {

constexpr double most_analysed = 1 << 20;
constexpr double most_analysed_links = 8e6;
/// A matrix is sent through every endpoint in turn.
constexpr double most_with_detoured_matrix = 1024;

std::size_t destination(TrafficPattern traffic, std::size_t source, std::size_t size,
                        const std::vector<std::size_t>& digits) {
  const int bits = std::countr_zero(size);
  std::size_t result = 0;
  if (traffic == TrafficPattern::bit_complement) return size - 1 - source;
  if (traffic == TrafficPattern::transpose) return (source << bits / 2 | source >> bits / 2) % size;
  if (traffic == TrafficPattern::shuffle) return (source << 1 | source >> (bits - 1)) % size;
  if (traffic == TrafficPattern::bit_reverse) {
    for (int bit = 0; bit < bits; ++bit) result = result << 1 | (source >> bit & 1);
    return result;
  }
  std::size_t place = 1;
  for (const std::size_t base : digits) {
    result += (source / place + (traffic == TrafficPattern::tornado ? (base + 1) / 2 - 1 : 1)) %
              base * place;
    place *= base;
  }
  return result;
}

std::vector<Stream> permutation(const Topology::Facts& facts, TrafficPattern traffic) {
  const auto size = static_cast<std::size_t>(facts.endpoints);
  if (traffic < TrafficPattern::tornado && (size < 2 || !std::has_single_bit(size)))
    refuse(
        "{} moves the bits of an endpoint's number, so it needs a power of two of them, and {} has "
        "{}; try tornado or worst-case",
        name_of(traffic), facts.name, size);
  if (traffic == TrafficPattern::transpose && std::countr_zero(size) % 2 != 0)
    refuse(
        "transpose swaps two halves of the bits, so it needs a power of four of endpoints, and {} "
        "has {}; try bit-reverse",
        facts.name, size);
  if (traffic == TrafficPattern::tornado && std::ranges::max(facts.digits) <= 2)
    refuse(
        "tornado moves nothing where every dimension has two places, as in {}; try bit-complement",
        facts.name);
  std::vector<Stream> streams;
  for (std::size_t source = 0; source < size; ++source)
    streams.push_back({source, destination(traffic, source, size, facts.digits)});
  return streams;
}

/// To a random endpoint, and on from there.
ChannelLoads detoured(const Topology& topology, std::span<const Stream> streams, bool is_matrix) {
  const Topology::Facts& facts = topology.facts();
  const auto leaves = [&](const Stream& stream) {
    return !topology.stays_local(stream.from, stream.to);
  };
  if (!is_matrix) {
    const double leaving = streams.empty()
                               ? facts.endpoints
                               : static_cast<double>(std::ranges::count_if(streams, leaves));
    ChannelLoads loads{topology.uniform_loads(), 2 * facts.uniform.hops * leaving};
    for (double& load : loads.loads) load *= 2 * leaving / facts.endpoints;
    return loads;
  }
  if (facts.endpoints > most_with_detoured_matrix)
    refuse("a matrix can be routed with detours over at most {} endpoints; use --routing minimal",
           most_with_detoured_matrix);
  const auto size = static_cast<std::size_t>(facts.endpoints);
  std::vector<double> totals(2 * size);
  for (const Stream& stream : streams | std::views::filter(leaves)) {
    totals[stream.from] += stream.rate / facts.endpoints;
    totals[size + stream.to] += stream.rate / facts.endpoints;
  }
  std::vector<Stream> legs;
  for (std::size_t i = 0; i < size * size; ++i)
    legs.push_back({i / size, i % size, totals[i / size] + totals[size + i % size]});
  return topology.route(legs, false);
}

void mix_in(std::vector<double>& loads, const std::vector<double>& other) {
  const auto busiest = [&](double share) {
    double most = 0;
    for (std::size_t i = 0; i < loads.size(); ++i)
      most = std::max(most, loads[i] + share * (other[i] - loads[i]));
    return most;
  };
  std::uintmax_t steps = 30;
  auto [share, least] = boost::math::tools::brent_find_minima(busiest, 0.0, 1.0, 16, steps);
  if (busiest(0) <= least) share = 0;
  for (std::size_t i = 0; i < loads.size(); ++i) loads[i] += share * (other[i] - loads[i]);
}

void add_latencies(NetworkReport& report, const std::vector<double>& loads, double rate) {
  const double crossings = std::accumulate(loads.begin(), loads.end(), 0.0);
  const auto wait = [](double busy) { return busy / (2 * (1 - busy)); };
  for (const double share : {0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95}) {
    const double offered = share * report.saturation_throughput;
    double waiting = 0;
    for (const double load : loads) waiting += load * wait(offered * load);
    const double queues = crossings > 1e-9 * rate ? report.mean_hops * waiting / crossings : 0;
    // The endpoints' own links count too.
    report.latencies.push_back({offered, report.mean_hops + queues + 2 * (1 + wait(offered))});
  }
}

void check_routing(const Topology::Facts& facts, Routing routing) {
  if (routing == Routing::valiant && facts.choice == Topology::Choice::up_link)
    refuse(
        "minimal routing in a tree already climbs to a random ancestor, so valiant has no meaning "
        "in {}; use minimal",
        facts.name);
  if (routing == Routing::adaptive && facts.choice == Topology::Choice::dimension_order &&
      facts.digits.size() == 1)
    refuse(
        "adaptive routing chooses the order of the dimensions, and {} has one; use minimal or "
        "valiant",
        facts.name);
}

}  // namespace

void check_size(const Topology& topology) {
  const Topology::Facts& facts = topology.facts();
  if (facts.endpoints > most_analysed ||
      (facts.links > most_analysed_links && facts.choice != Topology::Choice::up_link))
    refuse("{} has {} endpoints and {} links; the limits are {} and {}", facts.name,
           facts.endpoints, facts.links, most_analysed, most_analysed_links);
}

NetworkReport analyse_network(const Topology& topology, TrafficPattern traffic, Routing routing,
                              std::span<const Stream> matrix) {
  const Topology::Facts& facts = topology.facts();
  check_size(topology);
  check_routing(facts, routing);
  NetworkReport report{facts, std::string(name_of(traffic)), routing};
  const bool detours = routing == Routing::valiant ||
                       (routing == Routing::adaptive && facts.choice == Topology::Choice::detour);
  if (traffic == TrafficPattern::worst_case) {
    double load = routing == Routing::minimal || facts.choice == Topology::Choice::up_link
                      ? facts.worst_load
                      : 2 * facts.uniform.load;
    // Either order of more than two dimensions still meets half of its own worst case.
    if (routing == Routing::adaptive)
      load = std::min(facts.worst_load, !detours && facts.digits.size() > 2
                                            ? std::max(load, facts.worst_load / 2)
                                            : load);
    report.mean_hops = facts.uniform.hops * (routing == Routing::valiant ? 2 : 1);
    report.saturation_throughput = 1 / std::max(1.0, load);
    return report;
  }
  const std::vector<Stream> pattern = matrix.empty() && traffic != TrafficPattern::uniform
                                          ? permutation(facts, traffic)
                                          : std::vector<Stream>{};
  const std::span<const Stream> streams = matrix.empty() ? pattern : matrix;
  double rate = streams.empty() ? facts.endpoints : 0;
  for (const Stream& stream : streams) rate += stream.rate;
  ChannelLoads result;
  if (routing == Routing::valiant) {
    result = detoured(topology, streams, !matrix.empty());
  } else {
    result = streams.empty() ? ChannelLoads{topology.uniform_loads(), facts.uniform.hops * rate}
                             : topology.route(streams, false);
  }
  if (routing == Routing::adaptive && !streams.empty() && facts.choice != Topology::Choice::up_link)
    mix_in(result.loads,
           (detours ? detoured(topology, streams, !matrix.empty()) : topology.route(streams, true))
               .loads);
  report.mean_hops = result.hops / rate;
  report.saturation_throughput = 1 / std::max(1.0, std::ranges::max(result.loads));
  add_latencies(report, result.loads, rate);
  return report;
}

}  // namespace hetcast
