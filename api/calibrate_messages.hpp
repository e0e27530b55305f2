#pragma once

#include "api/hetcast.hpp"

namespace hetcast {

struct MessageCalibration {
  std::optional<Messaging> shared_memory;
  std::optional<Messaging> network;
  int nodes = 1;
  Parameter<double> jitter;
  /// A sentence for each.
  std::vector<std::string> slow_nodes;
};

[[nodiscard]] MessageCalibration calibrate_messages(const std::string& launcher, bool quick,
                                                    bool with_gpus,
                                                    std::vector<std::string>& warnings);

/// Replaces what was measured in `node` and in the machine's `document`, and keeps the rest.
void store_messages(MessageCalibration measured, const std::optional<Network>& earlier, Node& node,
                    Node& document);

}  // namespace hetcast
