#pragma once

#include <algorithm>
#include <functional>
#include <random>

#include "calibrate/gpu/system.hpp"

namespace hetcast::test {

/// GPUs of 100 SMs with round figures, two sockets, and a clock that moves only when they work.
class SimulatedSystem : public GpuSystem {
 public:
  static constexpr double hertz = 1.5e9;
  static constexpr double sm_cycles = 100 * hertz;
  static constexpr Bytes l2 = 40 * mebibyte;

  explicit SimulatedSystem(std::size_t count) {
    GpuProperties gpu{.product = "simulated",
                      .capability = 80,
                      .clock = Hertz{1.4e9},
                      .l2 = l2,
                      .memory = 40 * gibibyte,
                      .arena = 16 * l2,
                      .pin_bandwidth = 2000 * gigabyte_per_second};
    gpu.sm.count = 100;
    gpu.sm.shared_memory = {160 * kibibyte, from(Origin::datasheet)};
    gpus_.assign(count, gpu);
  }

  /// Multiplies a probe's rate, or throws.
  std::function<double(const GpuTask&)> fault = [](const GpuTask& /*task*/) { return 1.0; };
  bool has_peer_access = true;

  [[nodiscard]] std::function<Seconds()> clock() {
    return [this] { return now_; };
  }
  [[nodiscard]] const std::vector<GpuProperties>& gpus() const override { return gpus_; }
  [[nodiscard]] std::vector<int> domain_sockets() const override { return {0, 1}; }
  std::string power_state(std::size_t /*gpu*/) override { return "no limit"; }
  Seconds pin(Bytes size) override { return size / (4 * gigabyte_per_second); }
  bool set_peer_access(std::size_t /*a*/, std::size_t /*b*/, bool enabled) override {
    return direct_ = enabled && has_peer_access;
  }

  Seconds run(std::size_t gpu, const GpuTask& task, std::size_t repeats) override {
    const double work = static_cast<double>(repeats) * work_of(task, gpus_[gpu]);
    if (task.dependent) return pass(work * latency(task) / gpus_[gpu].clock);
    // After a second of f32 work without a pause, the clock falls by a fifth.
    const bool heavy = task.probe == GpuProbe::fma_f32;
    const Seconds time =
        pass(Seconds{work / rate(task) / fault(task) / (heavy && busy_ > Seconds{1} ? 0.8 : 1)});
    busy_ = heavy ? busy_ + time : Seconds{};
    return time;
  }

  /// GPU i is near socket i / 2. Each socket gives its GPUs 30 GB/s in all.
  Seconds copy(const CopyTask& task, std::size_t repeats) override {
    const auto& [from, to] = task.copies[0];
    double gigabytes = direct_ ? 200 : 10;
    if (!from.gpu || !to.gpu) {
      const bool near = from.gpu.value_or(to.gpu.value_or(0)) / 2 == (from.gpu ? to : from).domain;
      gigabytes = (from.gpu ? 26 : 24) * (near ? 1 : 0.7) * (task.pageable ? 0.4 : 1);
      if (task.copies.size() > 2) gigabytes = 15;
    }
    return pass(static_cast<double>(repeats) *
                (8 * microsecond + task.size / (gigabytes * gigabyte_per_second)));
  }

 private:
  /// One sample in eight is disturbed.
  Seconds pass(Seconds time) {
    time *= std::bernoulli_distribution(0.125)(random_) ? 1.5 : 1;
    now_ += time;
    return time;
  }

  static double latency(const GpuTask& task) {
    if (task.probe != GpuProbe::chase) return task.probe == GpuProbe::fma_f32 ? 4 : 20;
    if (task.working_set <= 150 * kibibyte) return 30;
    return task.working_set <= l2 ? 200 : 500;
  }

  /// Half of the threads saturate the memory.
  static double stream_rate(const GpuTask& task) {
    const double misses = std::clamp(task.working_set / l2 - 0.3, 0.0, 1.0);
    return 1 / std::lerp(1 / (40 * sm_cycles), 1 / 1800e9, misses) *
           std::min(1.0, task.blocks.value_or(8) / 4.0);
  }

  static double rate(const GpuTask& task) {
    switch (task.probe) {
      case GpuProbe::fma_f32:
        return 128 * sm_cycles;
      case GpuProbe::fma_f64:
      case GpuProbe::mma_f64:
        return 64 * sm_cycles;
      case GpuProbe::sfu:
        return 16 * sm_cycles;
      case GpuProbe::mma_f16:
      case GpuProbe::mma_bf16:
      case GpuProbe::mma_tf32:
        return 2048 * sm_cycles;
      case GpuProbe::read_shared:
      case GpuProbe::read_l1:
        return 120 * sm_cycles;
      case GpuProbe::read:
        return stream_rate(task);
      case GpuProbe::copy:
        return 1700e9;
      case GpuProbe::read_strided:
      case GpuProbe::read_gathered:
        return 640e9;
      case GpuProbe::launch:
        return 1 / 3e-6;
      case GpuProbe::synchronize:
        return 1 / 9e-6;
      default:
        return task.probe == GpuProbe::atomic_spread ? 50 * hertz : hertz;
    }
  }

  std::vector<GpuProperties> gpus_;
  std::mt19937 random_{1};
  Seconds now_;
  Seconds busy_;
  bool direct_ = false;
};

}  // namespace hetcast::test
