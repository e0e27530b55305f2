#include <algorithm>

#include "api/resolve.hpp"
#include "formats/machine_keys.hpp"
#include "predict/prediction.hpp"

namespace hetcast {

Prediction predict(const PredictRequest& request) {
  const Workload workload = load_workload(request.workload);
  const Arguments arguments = parse_definitions(workload, request.definitions);
  const auto machine = std::make_shared<Machine>(load_machine(request.target));
  const Target target = place(machine, request.target.placement, workload);
  std::vector<MachineKey> keys;
  return explain({workload, arguments, target, request.model}, [&](const Provenance* parameter) {
    if (keys.empty()) keys = machine_keys(*machine);
    const auto key = std::ranges::find(keys, parameter, &MachineKey::provenance);
    expects(key != keys.end(), "an assumed parameter belongs to the machine");
    return key->name();
  });
}

}  // namespace hetcast
