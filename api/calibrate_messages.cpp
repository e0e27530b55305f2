#include "api/calibrate_messages.hpp"

#include <algorithm>

#include "api/resolve.hpp"
#include "calibrate/network/launcher.hpp"
#include "formats/field_writer.hpp"
#include "formats/machine_writer.hpp"
#include "model/statistics.hpp"
#include "model/text.hpp"
#include "predict/regimes.hpp"

namespace hetcast {
namespace {

using Patterns = MpiAnswer::mapped_type;

/// A node is slow where it takes this much longer than the median of all.
constexpr double slow_ratio = 1.2;

Provenance provenance_of(Patterns& medium) {
  std::vector<double> spreads;
  for (const Point& point : medium["spread"]) spreads.push_back(point.y);
  const double spread = std::max(0.03, median(spreads));
  return {spread > usual_spread(Origin::noisy) ? Origin::noisy : Origin::measured, spread};
}

/// Splits each regime's intercept into L and 2 o, and gives it the gap of a stream at its sizes.
Channel channel_of(Patterns& medium, const std::string& pattern) {
  const std::vector<Point>& times = medium[pattern];
  if (std::ranges::any_of(times, [](Point point) { return point.y <= 0; }))
    fail("{} between two ranks gave a wrong result, so nothing is stored; check the MPI library",
         pattern);
  if (times.empty()) return {};
  Channel channel = fit_regimes(times, provenance_of(medium));
  const Series stream{{}, medium["stream"]};
  const double overhead = medium["overhead"].empty() ? 0 : medium["overhead"][0].y;
  for (Regime& regime : channel) {
    const double intercept = regime.latency.si;
    const double size = std::max(8.0, 1.5 * regime.from.si);
    const bool streamed = !stream.points.empty() && size <= stream.points.back().x;
    regime.overhead.si = std::min(overhead, intercept / 2);
    regime.latency.si = intercept - 2 * regime.overhead.si;
    regime.gap.si = streamed
                        ? std::clamp(stream.interpolate(size, true) - size / regime.bandwidth.si,
                                     regime.overhead.si, intercept)
                        : intercept;
  }
  return channel;
}

/// What makes the faster of two ranks' algorithms, one swap of all or two of a half, take the time
/// that was measured.
Curve<Bytes, Seconds> reduction_of(Patterns& medium, const Channel& exchange) {
  const auto swap = [&](double bytes) {
    const Regime& regime = regime_for(exchange, Bytes{bytes});
    return regime.latency.si + 2 * regime.overhead.si + bytes / regime.bandwidth.si;
  };
  Curve<Bytes, Seconds> curve{{provenance_of(medium), medium["allreduce"]}};
  for (auto& [bytes, time] : curve.points) {
    if (time <= 0)
      fail("an all-reduce gave a wrong result, so nothing is stored; check the MPI library");
    time = std::max({0.0, time - 2 * swap(bytes / 2), (time - swap(bytes)) / 2});
  }
  return curve;
}

Messaging messaging_of(Patterns& medium) {
  Messaging messaging{.regimes = channel_of(medium, "ping-pong"),
                      .exchange = channel_of(medium, "exchange"),
                      .put = channel_of(medium, "put"),
                      .get = channel_of(medium, "get"),
                      .accumulate = channel_of(medium, "accumulate")};
  messaging.reduction = reduction_of(medium, messaging.exchange);
  for (const auto [bytes, time] : medium["all-ranks"])
    messaging.all_ranks = {ByteRate{bytes / time}, provenance_of(medium)};
  return messaging;
}

void judge_nodes(MpiAnswer& answer, MessageCalibration& result) {
  for (const std::string part : {"arithmetic", "memory", "link", "jitter"}) {
    std::vector<double> figures;
    for (auto& [name, patterns] : answer) {
      if (patterns.contains(part)) figures.push_back(patterns[part][0].y);
    }
    if (figures.empty()) continue;
    // Of two nodes, the faster sets the bar.
    const double usual = figures.size() == 2 ? std::ranges::min(figures) : median(figures);
    if (part == "jitter") result.jitter = {std::clamp(usual, 0.0, 1.0), {Origin::measured, 0.5}};
    for (auto& [name, patterns] : answer) {
      if (part != "jitter" && patterns.contains(part) && patterns[part][0].y > slow_ratio * usual)
        result.slow_nodes.push_back(
            fmt::format("node {} is slow: its {} takes {:.1f} times as long as the others'", name,
                        part, patterns[part][0].y / usual));
    }
  }
}

}  // namespace

MessageCalibration calibrate_messages(const std::string& launcher, bool quick, bool with_gpus,
                                      std::vector<std::string>& warnings) {
  MpiAnswer answer = launch(launcher, "calibrate", quick ? 5 : 9);
  MessageCalibration result{.nodes = static_cast<int>(answer["all"]["nodes"].at(0).y)};
  const std::array media{std::pair{"shared", &result.shared_memory},
                         std::pair{"network", &result.network}};
  for (const auto& [name, medium] : media) {
    if (answer.contains(name)) *medium = messaging_of(answer[name]);
  }
  judge_nodes(answer, result);
  warnings.insert(warnings.end(), result.slow_nodes.begin(), result.slow_nodes.end());
  if (!with_gpus) return result;
  // Standard MPI cannot be asked whether it takes GPU buffers, and one that does not crashes.
  try {
    MpiAnswer on_gpus = launch(launcher, "device", 3);
    for (const auto& [name, medium] : media) {
      if (medium->has_value()) (*medium)->device = channel_of(on_gpus[name], "ping-pong");
    }
  } catch (const EnvironmentError&) {
    warnings.emplace_back(
        "this MPI took no GPU buffers (its message is above), so those messages are predicted from "
        "the links");
  }
  return result;
}

void store_messages(MessageCalibration measured, const std::optional<Network>& earlier, Node& node,
                    Node& document) {
  if (measured.shared_memory) node.set("shared_memory", write_fields(*measured.shared_memory));
  node.set("jitter",
           write_described([&](Fields& fields) { fields("jitter", measured.jitter); })["jitter"]);
  if (!measured.network) return;
  Network network = earlier.value_or(Network{});
  if (measured.network->device.empty()) measured.network->device = network.device;
  static_cast<Messaging&>(network) = *measured.network;
  network.measured_nodes = measured.nodes;
  if (!measured.slow_nodes.empty()) network.description = join(measured.slow_nodes, "; ");
  set_network(document, network);
}

}  // namespace hetcast
