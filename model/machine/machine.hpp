#pragma once

#include <algorithm>
#include <memory>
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
  /// The share of its two rates that is left while both directions are busy. All, if unknown.
  Parameter<double> duplex;

  [[nodiscard]] const Parameter<ByteRate>& rate(bool forward) const {
    return forward || !reverse_bandwidth.known() ? bandwidth : reverse_bandwidth;
  }
};

/// How far GPUs reach each other's memory over PCIe. Beyond that, the host stages their copies.
enum class PeerAccess { all, socket, one_switch, none };
constexpr auto names_of(PeerAccess /*tag*/) { return spellings("all", "socket", "switch", "none"); }

/// What a copy costs beyond its links.
struct CopyCosts {
  Parameter<Seconds> host_startup;
  Parameter<Seconds> peer_startup;
  Parameter<Seconds> staged_startup;
  Parameter<Seconds> pageable_startup;
  /// The shares of their links' rates that copies get: between GPUs through the host's memory, or
  /// through a root complex; and any from one socket to another.
  Parameter<double> staged;
  Parameter<double> through_root;
  Parameter<double> across_sockets;
  /// The driver's own copy between pageable memory and its pinned buffer.
  Parameter<ByteRate> pageable_upload;
  Parameter<ByteRate> pageable_download;
};

enum class Protocol { ll, ll128, simple };
constexpr auto names_of(Protocol /*tag*/) { return spellings("ll", "ll128", "simple"); }

/// NCCL's protocols trade latency for bandwidth.
struct NcclProtocol {
  Parameter<Seconds> startup;
  /// From one rank to the next.
  Parameter<Seconds> nvlink_step;
  Parameter<Seconds> pcie_step;
  Parameter<Seconds> network_step;
  Parameter<double> efficiency;
};

/// Collectives on GPU buffers.
struct NcclCosts {
  EnumArray<Protocol, NcclProtocol> protocols;
  /// The shares of the links' rates that a ring gets.
  Parameter<double> direct;
  Parameter<double> switched;
  Parameter<double> pcie;
  Parameter<double> network;
  /// The shares of a ring's rate that a tree gets, and a reduction inside the switch.
  Parameter<double> tree;
  Parameter<double> switch_reduction;
  /// The share of the memory's rate at which a rank copies its own part.
  Parameter<double> local_copy;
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

  /// Zero, where only one large size was timed.
  [[nodiscard]] Seconds latency() const {
    return Seconds{time.points.size() > 1 ? time.points.front().y : 0};
  }
  /// Between the smallest copy and the largest.
  [[nodiscard]] ByteRate bandwidth() const {
    const Point& largest = time.points.at(time.points.size() - 1);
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

/// What a message-passing library gives over one medium. Only `regimes` is always there.
struct Messaging {
  /// One message alone.
  Channel regimes;
  /// Two ranks that send to each other at once.
  Channel exchange;
  /// Between GPUs' memories, end to end.
  Channel device;
  /// One-sided operations, until they are complete at the target.
  Channel put;
  Channel get;
  Channel accumulate;
  /// Of all a node's ranks sending at once.
  Parameter<ByteRate> all_ranks;
  /// What an all-reduce of two ranks takes beyond its messages, against the buffer's size.
  Curve<Bytes, Seconds> reduction;
};

class Topology;

/// Its channels are those of one NIC, through one switch.
struct Network : Messaging {
  std::string name;
  std::string description;
  /// As --topology takes it. Empty means a non-blocking fat tree.
  std::string topology;
  std::shared_ptr<const Topology> layout;
  /// Each further switch adds this.
  Parameter<Seconds> hop_latency;
  /// How many nodes it was measured on, if any.
  int measured_nodes = 0;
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
  PeerAccess peer_access = PeerAccess::all;
  CopyCosts copies;
  NcclCosts nccl;
  Transfers transfers;
  /// Between ranks of one node.
  Messaging shared_memory;
  /// The relative standard deviation of the time of a millisecond's work.
  Parameter<double> jitter;
};

struct Machine {
  std::string name;
  std::string description;
  std::vector<NodeType> nodes;
  std::optional<Network> network;
};

}  // namespace hetcast
