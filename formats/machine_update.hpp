#pragma once

#include <filesystem>
#include <functional>

#include "formats/node.hpp"
#include "model/machine/machine.hpp"

namespace hetcast {

/// A machine file as it stands. A new or empty file has no machine.
struct StoredMachine {
  std::filesystem::path file;
  std::string text;
  Node document;
  std::optional<Machine> machine;
};

/// Refuses a file of another kind, and fails on a folder that cannot be written.
[[nodiscard]] StoredMachine open_to_replace(const std::filesystem::path& file);

/// Writes all of `machine` over `earlier`. Comments stay.
void replace_machine_file(const StoredMachine& earlier, const Machine& machine,
                          const std::string& writer);

/// What `file` says of `host` so far. Refuses now what `update_machine_file` would refuse after a
/// long calibration.
std::optional<NodeType> node_to_update(const std::filesystem::path& file, const std::string& host);

/// Gets the host's node, the whole document, and the network that this has had.
using MachineChange =
    std::function<void(Node& node, Node& document, const std::optional<Network>& network)>;

/// Lets `change` edit the node type of the calibrated host, in `file` or in a new machine, and
/// replaces the file. All else in it stays, comments too. A calibration of a busy host never
/// replaces one of a quiet host.
Machine update_machine_file(const std::filesystem::path& file, const CalibrationRecord& record,
                            const MachineChange& change);

/// Puts the figures of `cpu` in `node`, and keeps those that were there and not measured again.
void replace_cpu(Node& node, const Cpu& cpu);

}  // namespace hetcast
