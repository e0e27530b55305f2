#include "model/machine/node_assumptions.hpp"

namespace hetcast {
namespace {

/// The programs that time small messages differ by a factor of two.
Parameter<Seconds> microseconds(double count) {
  return {count * microsecond, {Origin::fitted, 0.65}};
}

Parameter<double> share(double value, double spread) { return {value, {Origin::fitted, spread}}; }

}  // namespace

CopyCosts usual_copy_costs() {
  const Provenance of_the_host{Origin::assumed, 0.45};
  return {.host_startup = microseconds(1.8),
          .peer_startup = microseconds(1.8),
          .staged_startup = microseconds(18.8),
          .pageable_startup = microseconds(12),
          .staged = share(0.861, 0.1),
          .through_root = share(0.974, 0.08),
          .across_sockets = share(0.898, 0.12),
          .pageable_upload = {12 * gigabyte_per_second, of_the_host},
          .pageable_download = {12 * gigabyte_per_second, of_the_host}};
}

NcclCosts usual_nccl_costs() {
  const auto protocol = [](double startup, double nvlink, double pcie, double network,
                           double efficiency) {
    return NcclProtocol{microseconds(startup), microseconds(nvlink), microseconds(pcie),
                        microseconds(network), share(efficiency, 0.03)};
  };
  return {.protocols = {{protocol(7.61, 1.05, 1.35, 4.39, 0.22),
                         protocol(21.1, 2.32, 3.2, 4.59, 0.8), protocol(22.5, 4.3, 6.55, 14, 1)}},
          .direct = share(0.959, 0.08),
          .switched = share(0.801, 0.05),
          .pcie = share(0.839, 0.25),
          .network = share(0.859, 0.2),
          .tree = share(0.728, 0.2),
          .switch_reduction = share(0.865, 0.08),
          .local_copy = share(0.269, 0.2)};
}

}  // namespace hetcast
