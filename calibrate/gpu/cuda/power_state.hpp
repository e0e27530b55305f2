#pragma once

#include <string>

namespace hetcast {

/// The power limit of the GPU at `pci_address`, and what holds its clock down, from NVML. What the
/// driver does not tell, as on a MIG instance, is called unknown.
[[nodiscard]] std::string read_power_state(const std::string& pci_address);

}  // namespace hetcast
