#include "model/cluster/fabric.hpp"

#include <algorithm>

namespace hetcast {
namespace {

constexpr double message_spread = 0.2;

void charge_loggp(Demand& demand, const Channel& channel, const Round& round, double senders) {
  const auto above = std::ranges::upper_bound(channel, round.bytes.si(), {},
                                              [](const Regime& r) { return r.from.si; });
  const Regime& regime = above == channel.begin() ? channel.front() : *(above - 1);
  const Seconds overhead = regime.overhead.value();
  const Seconds gaps = (round.messages - 1) * std::max(regime.gap.value(), overhead);
  demand.add(Resource::message_latency, regime.latency.value() + 2 * overhead + gaps,
             regime.latency);
  demand.add(Resource::message_bandwidth,
             round.messages * senders * round.bytes / regime.bandwidth.value(), regime.bandwidth);
}

}  // namespace

Estimate Fabric::time(const Round& round) const {
  const Bytes sent = round.messages * round.bytes;
  Demand within;
  if (round.leaving < ranks_per_node) {
    if (peer) {
      peer->charge(within, sent);
    } else {
      charge_loggp(within, *shared_memory, round, 1);
    }
  }
  if (round.leaving <= 0) return within.sum(message_spread);
  Demand between;
  charge_loggp(between, *network, round, std::max(1.0, round.leaving / nics));
  if (upload && download) {
    download->charge(between, sent);
    upload->charge(between, sent);
  }
  return overlapped(within.sum(message_spread), between.sum(message_spread));
}

}  // namespace hetcast
