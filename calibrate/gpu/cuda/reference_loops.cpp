#include <cmath>

#include "calibrate/gpu/cuda/gpu_array.hpp"

namespace hetcast {
namespace {

RealKernel make_stream(const RunCase& one, bool triad) {
  const std::size_t n = size_parameter(one, "n");
  const GpuArray a(one.precision, n, 0);
  const GpuArray b(one.precision, n, 1);
  const GpuArray c(one.precision, triad ? n : 1, 2);
  return {[=] { launch_stream(a.type(), a.data(), b.data(), triad ? c.data() : nullptr, n); },
          [=] {
            return at_samples(n, [&](std::size_t i) {
              return a.holds(i, entry(i, 1) + (triad ? triad_factor * entry(i, 2) : 0));
            });
          }};
}

RealKernel make_dot(const RunCase& one, const GpuProperties& device) {
  const std::size_t n = size_parameter(one, "n");
  const auto blocks = static_cast<unsigned>(std::min(
      n / 1024 + 1,
      static_cast<std::size_t>(device.sm.count) * static_cast<std::size_t>(device.full_blocks())));
  // Equal arrays give a sum that grows with n, so that a missed block shows.
  const GpuArray a(one.precision, n, 0);
  const GpuArray b(one.precision, n, 0);
  const GpuArray sums(one.precision, blocks + 1, 1);
  const auto verify = [=] {
    double expected = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(n, entry_period); ++i) {
      expected += std::ceil(static_cast<double>(n - i) / entry_period) * entry(i, 0) * entry(i, 0);
    }
    return sums.holds(blocks, expected);
  };
  return {[=] { launch_dot(a.type(), a.data(), b.data(), n, sums.data(), blocks); }, verify};
}

RealKernel make_jacobi(const RunCase& one) {
  const std::size_t n = size_parameter(one, "n");
  const std::size_t row = n + 2;
  const GpuArray u(one.precision, row * row * row, 0);
  const GpuArray next(one.precision, row * row * row, 1);
  const auto right = [=](std::size_t point) {
    const std::size_t at = ((point / n / n + 1) * row + point / n % n + 1) * row + point % n + 1;
    double sum = 0;
    for (const std::size_t step : {std::size_t{1}, row, row * row})
      sum += entry(at - step, 0) + entry(at + step, 0);
    return next.holds(at, sum / 6);
  };
  return {[=] { launch_jacobi(u.type(), next.data(), u.data(), static_cast<unsigned>(n)); },
          [=] { return at_samples(n * n * n, right); }};
}

RealKernel make_nbody(const RunCase& one, const GpuProperties& device) {
  const std::size_t n = size_parameter(one, "n");
  const GpuArray bodies(one.precision, 4 * n, 0);
  const GpuArray forces(one.precision, 3 * n, 1);
  const auto right = [=](std::size_t at) {
    const auto distance = [&](std::size_t axis, std::size_t j) {
      return entry(axis * n + j, 0) - entry(axis * n + at % n, 0);
    };
    double force = 0;
    double magnitude = 0;
    for (std::size_t j = 0; j < n; ++j) {
      const double squared = softening + std::pow(distance(0, j), 2) + std::pow(distance(1, j), 2) +
                             std::pow(distance(2, j), 2);
      const double term =
          distance(at / n, j) * entry(3 * n + j, 0) / (squared * std::sqrt(squared));
      force += term;
      magnitude += std::abs(term);
    }
    return forces.holds(at, force, magnitude);
  };
  const bool shared = n < 75 * static_cast<std::size_t>(device.sm.count);
  return {[=] {
            launch_forces(bodies.type(), forces.data(), bodies.data(), static_cast<unsigned>(n),
                          shared);
          },
          [=] { return at_samples(3 * n, right); }};
}

/// Each leg of a round trip, of which `one` times one.
RealKernel make_memcpy(const RunCase& one) {
  const Bytes size{one.parameters.at("bytes")};
  const std::size_t n = byte_count(size) / sizeof(double);
  const GpuArray source(Precision::f64, n, 0);
  const GpuArray target(Precision::f64, n, 1);
  const bool down = one.workload == "device-to-host";
  const bool up = one.workload == "host-to-device";
  const std::shared_ptr<void> host = up || down ? allocate_pinned(size) : nullptr;
  const auto copy = [size](void* to, const void* from) {
    check(cudaMemcpyAsync(to, from, byte_count(size), cudaMemcpyDefault), "cudaMemcpyAsync");
  };
  if (up) copy(host.get(), source.data());
  const auto verify = [=] {
    if (down) copy(target.data(), host.get());
    return at_samples(n, [&](std::size_t i) { return target.holds(i, entry(i, 0)); });
  };
  return {[=] { copy(down ? host.get() : target.data(), up ? host.get() : source.data()); },
          verify};
}

}  // namespace

RealKernel make_loop(const RunCase& one, const GpuProperties& device) {
  if (one.workload.starts_with("stream-")) return make_stream(one, one.workload == "stream-triad");
  if (one.workload == "dot") return make_dot(one, device);
  if (one.workload == "jacobi3d") return make_jacobi(one);
  return one.workload == "nbody" ? make_nbody(one, device) : make_memcpy(one);
}

}  // namespace hetcast
