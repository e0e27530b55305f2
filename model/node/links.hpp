#pragma once

#include <string>
#include <string_view>

#include "model/machine/machine.hpp"

namespace hetcast {

/// Something in a node that sends or receives. `host` is the memory of the nearest socket.
struct End {
  enum class Kind { host, cpu, gpu, nic };

  Kind kind = Kind::host;
  std::size_t number = 0;

  static End gpu(std::size_t number) { return {Kind::gpu, number}; }
  [[nodiscard]] std::string name() const;
  bool operator==(const End&) const = default;
};

[[nodiscard]] std::string gpu_name(std::size_t number);

[[nodiscard]] bool is_gpu(std::string_view name);
[[nodiscard]] bool is_socket(std::string_view name);

/// Every name that a link of `node` may join: its sockets, GPUs, NICs and switches, in that order.
[[nodiscard]] std::vector<std::string> endpoints(const NodeType& node);

/// What the lanes carry after line coding, packet headers included.
[[nodiscard]] ByteRate pcie_line_rate(int generation, int lanes);

[[nodiscard]] Link pcie_link(std::string host, std::string device, int generation, int lanes);

/// NVLink or Infinity Fabric, from its nominal rate in one direction.
[[nodiscard]] Link peer_link(std::string start, std::string end,
                             const Parameter<ByteRate>& nominal);

/// That of a link which states none.
[[nodiscard]] Parameter<Seconds> usual_link_latency();

}  // namespace hetcast
