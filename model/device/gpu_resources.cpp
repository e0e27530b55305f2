#include "model/device/gpu_resources.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {

double sustained_share(const Gpu& gpu, Precision precision, bool tensor) {
  const GpuPower& power = gpu.power;
  const bool narrow_tensor = tensor && precision != Precision::f64 && precision != Precision::f32 &&
                             gpu.tensor[Precision::f16].known();
  if (!narrow_tensor && power.sustained.known()) return power.sustained.value();
  if (!power.limit.known()) return 1;
  // An f64 flop takes the energy of two in f32.
  const double vector_flops =
      std::min(gpu.peak[Precision::f32].si,
               gpu.vector_peak(precision).si * (precision == Precision::f64 ? 2 : 1));
  const double watts =
      1e-12 * (narrow_tensor ? power.tensor_energy.value() * gpu.tensor[Precision::f16].si
                             : power.vector_energy.value() * vector_flops);
  // Voltage falls with the clock, so half the power keeps more than half the rate. The limit sets
  // in gradually, since not all of a kernel draws full power.
  constexpr double rate_exponent = 0.7;
  constexpr double sharpness = 8;
  return std::pow(1 + std::pow(watts / power.limit.value(), sharpness), -rate_exponent / sharpness);
}

double miss_share(const GpuCache& cache, Bytes working_set) {
  if (!cache.size.known()) return 1;
  // The edge runs from 0.7 to 1.3 of the usable size.
  return std::clamp((working_set / (cache.size.value() * cache.usable.value()) - 0.7) / 0.6, 0.0,
                    1.0);
}

void charge_l2(Demand& demand, const Gpu& gpu, Bytes bytes) {
  demand.add(Resource::l2, bytes / (gpu.l2.bytes_per_cycle.value() * gpu.sm_cycles()),
             gpu.l2.bytes_per_cycle);
}

Bytes charge_beyond_l2(Demand& demand, const Gpu& gpu, const Traffic& traffic) {
  const Bytes bytes = traffic.read + traffic.written;
  const double past_l2 = miss_share(gpu.l2, traffic.distance);
  if (past_l2 <= 0 || bytes <= Bytes{}) return {};
  if (gpu.l3.size.known()) {
    demand.add(Resource::l3, past_l2 * bytes / (gpu.l3.bytes_per_cycle.value() * gpu.sm_cycles()),
               gpu.l3.bytes_per_cycle);
  }
  // Turning the bus round for writes costs its full share once a quarter of the bytes are written.
  const double mixing = std::min(1.0, 4 * (traffic.written / bytes));
  const GpuMemory& memory = gpu.memory;
  const double efficiency =
      std::min(1.0, std::lerp(memory.read_efficiency.value(), memory.efficiency.value(), mixing) *
                        traffic.efficiency);
  const Bytes moved = std::min(past_l2, miss_share(gpu.l3, traffic.distance)) * bytes;
  demand.add(Resource::memory, moved / (memory.usable_bandwidth() * efficiency),
             mixing > 0.5 ? memory.efficiency : memory.read_efficiency);
  if (traffic.source != nullptr) demand.also_uses(Resource::memory, *traffic.source);
  return moved;
}

Bytes charge_traffic(Demand& demand, const Gpu& gpu, const Traffic& traffic) {
  charge_l2(demand, gpu, traffic.read + traffic.written);
  return charge_beyond_l2(demand, gpu, traffic);
}

Seconds load_latency(const Gpu& gpu, Bytes working_set) {
  const double misses = miss_share(gpu.l2, working_set);
  return (1 - misses) * gpu.latency(GpuUnit::l2) + misses * gpu.latency(GpuUnit::memory);
}

Estimate gpu_time(const Demand& demand, double law_spread, Flops flops, Bytes memory_traffic) {
  Estimate estimate = demand.combine(law_spread, [](const ResourceTimes& t) {
    const auto fourth = [](Seconds time) { return time.si() * time.si() * time.si() * time.si(); };
    // A level's measured bandwidth already includes the passage through the levels above it.
    const Seconds data = std::max({t[Resource::l1] + t[Resource::shared_memory], t[Resource::l2],
                                   t[Resource::l3], t[Resource::memory]});
    const Seconds pipes = std::max(
        {t[Resource::compute], t[Resource::tensor], t[Resource::sfu], t[Resource::atomics]});
    // Queues lengthen a wait well before anything saturates, as a sweep over occupancy shows.
    const double waiting = (t[Resource::memory_latency] + t[Resource::dependency_chain]).si();
    return t[Resource::launch] +
           Seconds{std::sqrt(std::sqrt(fourth(data) + fourth(pipes)) + waiting * waiting)};
  });
  estimate.flops = flops;
  estimate.memory_traffic = memory_traffic;
  return estimate;
}

}  // namespace hetcast
