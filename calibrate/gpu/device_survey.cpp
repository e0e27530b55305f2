#include "calibrate/gpu/device_survey.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "calibrate/cpu/curve_analysis.hpp"
#include "calibrate/curve_builder.hpp"
#include "model/quantity_text.hpp"
#include "model/statistics.hpp"

namespace hetcast {
namespace {

constexpr Provenance reported{Origin::datasheet, 0, 0};
/// Timer noise, and clocks that move a little between probes.
constexpr double limit_tolerance = 1.05;

Bytes whole_chunks(Bytes size) {
  return Bytes{std::max(1.0, std::round(size.si() / chunk_bytes)) * chunk_bytes};
}

/// The x at which `curve` first passes halfway from `inside` to `beyond`, after `first`.
std::optional<double> edge_of(const std::vector<Point>& curve, double first, double inside,
                              double beyond) {
  const auto share = [&](const Point& point) { return (point.y - inside) / (beyond - inside); };
  for (std::size_t i = 1; beyond > 1.2 * inside && i < curve.size(); ++i) {
    const Point& below = curve[i - 1];
    if (below.x < first || share(curve[i]) < 0.5) continue;
    return std::lerp(below.x, curve[i].x,
                     std::clamp((0.5 - share(below)) / (share(curve[i]) - share(below)), 0.0, 1.0));
  }
  return std::nullopt;
}

class DeviceSurvey {
 public:
  DeviceSurvey(GpuSystem& system, std::size_t position, Gpu& gpu, Sampler& sampler)
      : system_(system),
        position_(position),
        device_(system.gpus()[position]),
        gpu_(gpu),
        sampler_(sampler) {
    // Every later figure is read against the clock.
    rate({GpuProbe::spin}, [this](const Figure& hertz) { gpu_.clock = {Hertz{hertz.si}, hertz}; });
    add_arithmetic();
    add_bandwidths();
    add_latencies();
    add_overheads();
  }

  void finish() {
    for (const auto& step : steps_) step();
  }

 private:
  using Use = std::function<void(const Figure&)>;

  /// Samples `task`. Afterwards, `use` gets its work per second.
  void rate(const GpuTask& task, const Use& use) {
    const Sampler::Id id = sampler_.add(
        [this, task](std::size_t repeats) { return Timing{system_.run(position_, task, repeats)}; },
        work_of(task, device_));
    steps_.emplace_back([this, task, use, id] {
      const auto [time, provenance] = sampler_.result(id);
      const double limit =
          physical_limit(task, device_, std::max(device_.clock, Hertz{gpu_.clock.si}));
      if (!(1 / time.si() <= limit_tolerance * limit)) {
        fail(
            "{} on {} measured {:.3g} a second, and the device allows at most {:.3g}; the probe or "
            "the timer is wrong, so nothing is stored; please report this",
            describe(task), device_.product, 1 / time.si(), limit);
      }
      use({provenance, 1 / time.si()});
    });
  }

  void per_sm_cycle(const GpuTask& task, Figure& figure) {
    rate(task, [this, &figure](const Figure& measured) {
      figure = {measured, measured.si / gpu_.sm_cycles().si()};
    });
  }

  void cycles(GpuTask task, const Use& use) {
    task.dependent = true;
    rate(task, [this, use](const Figure& measured) {
      use({measured, device_.clock.si() / measured.si});
    });
  }

  void latency(const GpuTask& task, GpuUnit unit) {
    cycles(task, [this, unit](const Figure& measured) {
      gpu_.latency_cycles[unit] = {measured.si, measured};
    });
  }

  /// Fills `curve` from the points that `add_points` arranges for.
  void sweep(Series& curve,
             const std::function<void(const std::shared_ptr<CurveBuilder>&)>& add_points) {
    const auto builder = std::make_shared<CurveBuilder>();
    add_points(builder);
    steps_.emplace_back([&curve, builder] { curve = builder->finish(); });
  }

  void add_arithmetic() {
    gpu_.peak = gpu_.tensor = {};
    const auto peak = [this](GpuProbe probe, Precision precision) {
      rate({probe}, [this, probe, precision](const Figure& flops) {
        const Parameter<FlopRate> figure{FlopRate{flops.si}, flops};
        if (probe > GpuProbe::fma_f64) {
          raise_peak(gpu_, precision, figure);
        } else {
          gpu_.peak[precision] = figure;
          // The peak is a compiled loop's own rate.
          gpu_.sm.efficiency = {1.0, flops};
        }
      });
    };
    peak(GpuProbe::fma_f32, Precision::f32);
    peak(GpuProbe::fma_f64, Precision::f64);
    per_sm_cycle({GpuProbe::sfu}, gpu_.sm.sfu_per_cycle);
    latency({GpuProbe::fma_f32}, GpuUnit::f32);
    latency({GpuProbe::fma_f64}, GpuUnit::f64);
    latency({GpuProbe::sfu}, GpuUnit::sfu);
    if (device_.capability < 70) return;
    peak(GpuProbe::mma_f16, Precision::f16);
    latency({GpuProbe::mma_f16}, GpuUnit::tensor);
    if (device_.capability < 80) return;
    peak(GpuProbe::mma_bf16, Precision::bf16);
    peak(GpuProbe::mma_tf32, Precision::tf32);
    peak(GpuProbe::mma_f64, Precision::f64);
  }

  void by_occupancy(GpuTask task, Series& curve) {
    sweep(curve, [&](const auto& points) {
      const int full = device_.full_blocks();
      for (int blocks = 1; blocks < 2 * full; blocks *= 2) {
        task.blocks = std::min(blocks, full);
        rate(task, [points, share = 1.0 * std::min(blocks, full) / full](const Figure& bytes) {
          points->add(share, bytes.si, bytes);
        });
      }
    });
  }

  void share_of_pins(GpuProbe probe, Parameter<double>& share) {
    rate({probe, device_.arena}, [this, probe, &share](const Figure& bytes) {
      // Without a reported bus, the first rate stands for the pins.
      if (!gpu_.memory.bandwidth.known())
        gpu_.memory.bandwidth = {ByteRate{bytes.si / share.value()}, from(Origin::assumed)};
      const double misses = probe == GpuProbe::read_gathered ? 1 - device_.l2 / device_.arena : 1;
      share = {misses * bytes.si / gpu_.memory.bandwidth.si, bytes};
    });
  }

  void add_bandwidths() {
    const GpuTask l2{GpuProbe::read, whole_chunks(device_.l2 / 4)};
    per_sm_cycle({GpuProbe::read_shared}, gpu_.sm.shared_bytes_per_cycle);
    per_sm_cycle({GpuProbe::read_l1}, gpu_.l1.bytes_per_cycle);
    per_sm_cycle(l2, gpu_.l2.bytes_per_cycle);
    share_of_pins(GpuProbe::read, gpu_.memory.read_efficiency);
    share_of_pins(GpuProbe::copy, gpu_.memory.efficiency);
    share_of_pins(GpuProbe::read_strided, gpu_.memory.strided_efficiency);
    share_of_pins(GpuProbe::read_gathered, gpu_.memory.gather_efficiency);
    by_occupancy({GpuProbe::read_shared}, gpu_.sweeps.shared_by_occupancy);
    by_occupancy({GpuProbe::read_l1}, gpu_.sweeps.l1_by_occupancy);
    by_occupancy(l2, gpu_.sweeps.l2_by_occupancy);
    by_occupancy({GpuProbe::read, device_.arena}, gpu_.sweeps.memory_by_occupancy);

    sweep(gpu_.sweeps.bandwidth, [&](const auto& points) {
      const auto add = [&](GpuProbe probe, Bytes size) {
        rate({probe, whole_chunks(size)}, [points, size](const Figure& bytes) {
          points->add(whole_chunks(size).si(), bytes.si, bytes);
        });
      };
      for (Bytes size{chunk_bytes}; size < l2.working_set; size *= 2) add(GpuProbe::read_l1, size);
      for (const Bytes size : ladder(l2.working_set, std::min(4 * device_.l2, device_.arena), 4))
        add(GpuProbe::read, size);
      add(GpuProbe::read, device_.arena);
    });
    steps_.emplace_back([this, first = l2.working_set.si()] {
      std::vector<Point> times = gpu_.sweeps.bandwidth.points;
      for (Point& point : times) point.y = 1 / point.y;
      if (const auto edge = edge_of(times, first, 1 / gpu_.sweeps.bandwidth.at(Bytes{first}).si(),
                                    times.back().y)) {
        gpu_.l2.usable = {*edge / device_.l2.si(), {Origin::measured, 0.1}};
      }
    });
  }

  void add_latencies() {
    const Bytes smallest = 4 * kibibyte;
    latency({GpuProbe::chase_shared}, GpuUnit::shared);
    latency({GpuProbe::chase, smallest}, GpuUnit::l1);
    // Just beyond L1. A longer chain is not walked whole before it is timed, so in a divided L2
    // many of its lines are still in the far half.
    latency({GpuProbe::chase, std::min(2 * gpu_.l1.size.value(), device_.l2 / 2)}, GpuUnit::l2);
    latency({GpuProbe::chase, device_.arena}, GpuUnit::memory);
    sweep(gpu_.sweeps.latency, [&](const auto& points) {
      for (const Bytes size : ladder(smallest, device_.arena, 2)) {
        cycles({GpuProbe::chase, size}, [this, points, size](const Figure& count) {
          points->add(size.si(), count.si / gpu_.clock.si, count);
        });
      }
    });
    steps_.emplace_back([this] {
      if (const auto edge = edge_of(gpu_.sweeps.latency.points, 0, gpu_.latency(GpuUnit::l1).si(),
                                    gpu_.latency(GpuUnit::l2).si())) {
        gpu_.l1.usable = {*edge / gpu_.l1.size.si, {Origin::measured, 0.2}};
      }
    });
  }

  void add_overheads() {
    const auto time = [this](GpuProbe probe, Parameter<Seconds>& figure) {
      rate({probe}, [&figure](const Figure& calls) { figure = {Seconds{1 / calls.si}, calls}; });
    };
    time(GpuProbe::launch, gpu_.launch);
    time(GpuProbe::synchronize, gpu_.synchronize);
    if (device_.capability < 60) return;  // no f64 atomics
    const auto atomics = [this](const GpuTask& task, Parameter<double>& figure) {
      rate(task, [this, &figure](const Figure& adds) { figure = {adds.si / gpu_.clock.si, adds}; });
    };
    atomics({GpuProbe::atomic_spread, whole_chunks(device_.l2 / 8)}, gpu_.spread_atomics);
    atomics({GpuProbe::atomic_contended}, gpu_.contended_atomics);
  }

  GpuSystem& system_;
  std::size_t position_;
  const GpuProperties& device_;
  Gpu& gpu_;
  Sampler& sampler_;
  /// In order, once the samples are in.
  std::vector<std::function<void()>> steps_;
};

void copy_properties(const GpuProperties& device, Gpu& gpu) {
  gpu.name = gpu.product = device.product;
  gpu.uuid = device.uuid;
  gpu.pci_address = device.pci_address;
  gpu.sm.count = device.sm.count;
  gpu.sm.threads = device.sm.threads;
  gpu.sm.blocks = device.sm.blocks;
  gpu.sm.warp = device.sm.warp;
  gpu.sm.registers = device.sm.registers;
  gpu.sm.shared_memory = device.sm.shared_memory;
  gpu.l2.size = {device.l2, reported};
  gpu.memory.size = {device.memory, reported};
  gpu.memory.bandwidth = {};
  if (device.pin_bandwidth) gpu.memory.bandwidth = {*device.pin_bandwidth, reported};
  // The measured rates already hold what error correction and the power limit take.
  gpu.memory.after_ecc = {1.0, reported};
  gpu.power.limit = {};
}

/// Keeps the vector units busy without a pause, and compares the last quarter with the burst rate.
void measure_sustained(GpuSystem& system, std::size_t position, Gpu& gpu, Seconds duration) {
  constexpr std::size_t runs = 40;
  const GpuTask task{GpuProbe::fma_f32};
  const Seconds repeat =
      Flops{work_of(task, system.gpus()[position])} / gpu.peak[Precision::f32].value();
  const double repeats = std::ceil(duration / runs / repeat);
  std::vector<double> shares;
  for (std::size_t run = 0; run < runs; ++run) {
    const double share =
        repeats * repeat / system.run(position, task, static_cast<std::size_t>(repeats));
    if (run >= runs * 3 / 4) shares.push_back(share);
  }
  gpu.power.sustained = {
      std::min(1.0, quantile(shares, 0.5)),
      {Origin::measured, robust_spread(shares), static_cast<int>(shares.size())}};
}

}  // namespace

GpuEffort gpu_effort(bool quick) {
  // Events resolve half a microsecond, and a launch may follow the first by some microseconds.
  constexpr Seconds sample = 3 * millisecond;
  if (quick) return {{sample, 5, 9, Seconds{3}}, Seconds{2}, {millisecond, 5, 9, Seconds{1.5}}};
  return {{2 * sample, 9, 25, Seconds{14}}, Seconds{8}, {sample, 9, 25, Seconds{6}}};
}

std::string architecture_for(int capability) {
  constexpr std::array<std::pair<int, std::string_view>, 10> first_of{{{120, "blackwell-graphics"},
                                                                       {100, "blackwell"},
                                                                       {90, "hopper"},
                                                                       {89, "ada"},
                                                                       {86, "ampere-graphics"},
                                                                       {80, "ampere"},
                                                                       {75, "turing"},
                                                                       {70, "volta"},
                                                                       {61, "pascal-graphics"},
                                                                       {60, "pascal"}}};
  const auto* found =
      std::ranges::find_if(first_of, [&](const auto& entry) { return capability >= entry.first; });
  return found == first_of.end() ? "maxwell" : std::string(found->second);
}

void raise_peak(Gpu& gpu, Precision precision, const Parameter<FlopRate>& rate) {
  // Some chips run tensor instructions on their vector units.
  const bool tensor = rate.si > 1.15 * gpu.vector_peak(precision).si;
  if (!tensor && !gpu.peak[precision].known()) return;
  Parameter<FlopRate>& peak = tensor ? gpu.tensor[precision] : gpu.peak[precision];
  if (rate.si > peak.si) peak = rate;
}

void survey_device(GpuSystem& system, std::size_t position, Gpu& gpu, const GpuEffort& effort,
                   const Sampler::Clock& clock, const Sampler::Progress& progress) {
  const GpuProperties& device = system.gpus()[position];
  if (device.arena < 4 * device.l2) {
    fail(
        "{} has too little free memory for arrays four times its L2; stop the other programs on it",
        device.product);
  }
  copy_properties(device, gpu);
  Sampler sampler(effort.device, clock);
  DeviceSurvey survey(system, position, gpu, sampler);
  sampler.run(progress);
  survey.finish();
  measure_sustained(system, position, gpu, effort.sustained);
  gpu.conditions = fmt::format(
      "compute capability {:.1f}; ECC {}; reported clock {}; {}; {} rounds; drift {:.1f}%",
      device.capability / 10.0, device.ecc ? "on" : "off", to_text(device.clock),
      system.power_state(position), sampler.rounds(), 100 * sampler.drift());
}

}  // namespace hetcast
