#include "calibrate/gpu/cuda/power_state.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

namespace hetcast {
namespace {

/// NVML comes with the driver, so it is loaded and not linked. Its calls return 0 on success.
template <class... Arguments>
bool call(const char* name, Arguments... arguments) {
  static void* const library = ::dlopen("libnvidia-ml.so.1", RTLD_NOW);
  auto* const function = library == nullptr
                             ? nullptr
                             : reinterpret_cast<int (*)(Arguments...)>(::dlsym(library, name));
  return function != nullptr && function(arguments...) == 0;
}

}  // namespace

std::string read_power_state(const std::string& pci_address) {
  void* device = nullptr;
  unsigned milliwatts = 0;
  unsigned long long reasons = 0;
  const bool found =
      call("nvmlInit_v2") && call("nvmlDeviceGetHandleByPciBusId_v2", pci_address.c_str(), &device);
  const bool limited = found && call("nvmlDeviceGetEnforcedPowerLimit", device, &milliwatts);
  const bool explained =
      found && call("nvmlDeviceGetCurrentClocksThrottleReasons", device, &reasons);
  return fmt::format("power limit {}; NVML throttle reasons {}",
                     limited ? fmt::format("{} W", milliwatts / 1000) : "unknown",
                     explained ? fmt::format("{:#x}", reasons) : "unknown");
}

}  // namespace hetcast
