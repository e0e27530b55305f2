#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "model/machine/cpu.hpp"
#include "model/machine/gpu.hpp"

namespace hetcast {

enum class LinkKind { pcie, nvlink, socket, coherent };
constexpr auto names_of(LinkKind /*tag*/) {
  return spellings("pcie", "nvlink", "socket", "coherent");
}

/// Two directed edges of a node's graph. The ends are cpuN (a socket and its memory), gpuN, nicN
/// or a switch. Bandwidths are of payload.
struct Link {
  std::string from;
  std::string to;
  LinkKind kind = LinkKind::pcie;
  Parameter<ByteRate> bandwidth;
  /// From `to` to `from`, where it differs.
  Parameter<ByteRate> reverse_bandwidth;
  Parameter<Seconds> latency;
};

/// Copies between two ends of a node, as calibration timed them.
struct Transfer {
  std::string from;
  std::string to;
  /// The NUMA domain of the host's buffer.
  int domain = 0;
  /// Why a copy between GPUs passes through the host, or cannot be made at all.
  std::string detour;
  /// One copy that the host waits for, against its size.
  Curve<Bytes, Seconds> time;
  Curve<Bytes, Seconds> pageable_time;
  /// Both directions together.
  Parameter<ByteRate> duplex;

  [[nodiscard]] Seconds latency() const { return Seconds{time.points.front().y}; }
  /// Between the smallest copy and the largest.
  [[nodiscard]] ByteRate bandwidth() const {
    const Point& largest = time.points.back();
    return Bytes{largest.x} / std::max(Seconds{largest.y} - latency(), Seconds{largest.y / 2});
  }
};

struct Transfers {
  std::vector<Transfer> pairs;
  /// Of all GPUs together, each with the host memory that serves it best.
  Parameter<ByteRate> all_uploads;
  Parameter<ByteRate> all_downloads;
  /// Allocating pinned host memory.
  Parameter<ByteRate> pinning;
};

/// LogGP parameters for messages of `from` bytes and more.
struct Regime {
  Parameter<Bytes> from;
  Parameter<Seconds> latency;
  Parameter<Seconds> overhead;
  Parameter<Seconds> gap;
  /// 1 / G.
  Parameter<ByteRate> bandwidth;
};

/// Regimes ascend in size.
using Channel = std::vector<Regime>;

struct Network {
  std::string name;
  std::string description;
  /// Through one NIC.
  Channel regimes;
};

/// When and how well a node was calibrated.
struct CalibrationRecord {
  std::string host;
  std::string date;
  std::string conditions;
  /// The host was too busy for its figures to be trusted.
  bool busy = false;
};

struct NodeType {
  std::string name;
  /// Without a count, any number can be asked for.
  std::optional<int> count;
  CalibrationRecord calibration;
  Cpu cpu;
  /// gpu0 first.
  std::vector<Gpu> gpus;
  int nics = 0;
  std::vector<std::string> switches;
  std::vector<Link> links;
  Transfers transfers;
  /// Between ranks of one node.
  Channel shared_memory;
};

struct Machine {
  std::string name;
  std::string description;
  std::vector<NodeType> nodes;
  std::optional<Network> network;
};

}  // namespace hetcast
