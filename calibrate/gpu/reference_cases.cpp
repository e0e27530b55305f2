#include "calibrate/gpu/reference_cases.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

using Parameters = std::map<std::string, double>;

double multiple_of(double unit, double size) {
  return std::max(1.0, std::round(size / unit)) * unit;
}

/// Values in `l2s` times the L2, as far as an eighth of the memory holds them.
double values_in(const Gpu& gpu, double l2s, Precision precision) {
  return std::floor(std::min(l2s * gpu.l2.size.value(), gpu.memory.size.value() / 8) /
                    size_of(precision));
}

double side_for(const Gpu& gpu, Precision precision, Seconds time) {
  return std::min(std::cbrt((gpu.matrix_peak(precision).value() * time).si() / 2),
                  std::sqrt(values_in(gpu, HUGE_VAL, precision) / 3));
}

RunCase product(Precision precision, double m, double n, double k) {
  return {"gemm", 1, precision, {{"m", m}, {"n", n}, {"k", k}}};
}

/// Nothing, where not even one transform fits in `l2s` times the L2.
void add_transform(std::vector<RunCase>& cases, const Gpu& gpu, Precision precision, double l2s,
                   std::array<double, 3> lengths, bool real = false) {
  const double batch = std::floor(values_in(gpu, l2s, precision) / (real ? 2 : 4) /
                                  (lengths[0] * lengths[1] * lengths[2]));
  if (batch >= 1)
    cases.push_back({"fft",
                     1,
                     precision,
                     {{"nx", lengths[0]},
                      {"ny", lengths[1]},
                      {"nz", lengths[2]},
                      {"batch", batch},
                      {"real", real ? 1 : 0}}});
}

RunCase sparse(const Gpu& gpu, Precision precision, double l2s, double per_row, double band) {
  const double rows =
      std::max(per_row, std::floor(values_in(gpu, l2s, precision) / (1.5 * (per_row + 2))));
  return {
      "spmv",
      1,
      precision,
      {{"rows", rows}, {"cols", rows}, {"nnz", rows * per_row}, {"band", std::min(band, rows)}}};
}

std::vector<RunCase> validation_products(const Gpu& gpu) {
  std::vector<RunCase> cases;
  for (const Precision precision : product_precisions(gpu)) {
    // Odd multiples of 8: aligned for the tensor units, and never a calibrated size.
    const auto side = [&](Seconds time) {
      return multiple_of(16, side_for(gpu, precision, time)) + 8;
    };
    const double large = side(8 * millisecond);
    const double middle = side(millisecond);
    cases.push_back(product(precision, large, large, large));
    cases.push_back(product(precision, middle, middle, middle));
    cases.push_back(product(precision, large, side(2 * microsecond), middle));
  }
  return cases;
}

std::vector<RunCase> validation_transforms(const Gpu& gpu) {
  std::vector<RunCase> cases;
  add_transform(cases, gpu, Precision::f32, 14, {512, 1, 1});
  add_transform(cases, gpu, Precision::f64, 14, {2048, 1, 1});
  add_transform(cases, gpu, Precision::f32, 14, {1000, 1, 1});
  add_transform(cases, gpu, Precision::f64, 14, {131072, 1, 1});
  add_transform(cases, gpu, Precision::f32, 14, {1024, 1024, 1});
  add_transform(cases, gpu, Precision::f64, 14, {64, 64, 64});
  add_transform(cases, gpu, Precision::f32, 14, {8192, 1, 1}, true);
  return cases;
}

}  // namespace

std::vector<std::string> gpu_reference_workloads() {
  return {"stream-copy", "stream-triad", "dot", "jacobi3d", "nbody", "spmv", "gemm", "fft"};
}

std::vector<Precision> product_precisions(const Gpu& gpu) {
  std::vector<Precision> precisions;
  for (const Precision precision : all<Precision>()) {
    if (precision <= Precision::f32 || gpu.tensor[precision].known())
      precisions.push_back(precision);
  }
  return precisions;
}

RunCase square_product(const Gpu& gpu, Precision precision, Seconds time, double unit) {
  const double exact = side_for(gpu, precision, time);
  const double side =
      multiple_of(std::clamp(std::exp2(std::floor(std::log2(exact))), 16.0, unit), exact);
  return product(precision, side, side, side);
}

std::vector<RunCase> library_calibration_cases(const Gpu& gpu) {
  std::vector<RunCase> cases;
  for (const Precision precision : product_precisions(gpu)) {
    cases.push_back(square_product(gpu, precision, 4 * millisecond, 256));
    const double side = cases.back().parameters.at("m");
    // Tiles of 128 or 256 fill whole waves here, which shows the best rate.
    const double filling = multiple_of(64.0 * gpu.sm.count, side);
    if (side >= 1024 && filling < 2 * side)
      cases.push_back(product(precision, filling, multiple_of(1024, side), side));
    cases.push_back(square_product(gpu, precision, 1.5 * millisecond, 2048));
    cases.push_back(square_product(gpu, precision, 0.1 * millisecond, 64));
    cases.push_back(product(precision, side, side, std::min(side, 128.0)));
    cases.push_back(product(precision, side, std::min(side, 32.0), side));
  }
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    for (const double length : {256, 1024, 1500, 65536, 1048576})
      add_transform(cases, gpu, precision, 10, {length, 1, 1});
    for (const double per_row : {5, 40}) cases.push_back(sparse(gpu, precision, 10, per_row, 1000));
  }
  return cases;
}

std::vector<RunCase> gpu_validation_cases(const std::string& workload, const Gpu& gpu) {
  if (workload == "gemm") return validation_products(gpu);
  if (workload == "fft") return validation_transforms(gpu);
  std::vector<RunCase> cases;
  for (const double l2s : {0.03, 0.35, 3.0, 9.0, 27.0}) {
    const std::size_t turn = cases.size();
    const Precision precision = turn % 3 == 0 ? Precision::f32 : Precision::f64;
    const double values = values_in(gpu, l2s, precision);
    Parameters sizes{{"n", std::ceil(values / (workload == "stream-triad" ? 3 : 2))}};
    if (workload == "jacobi3d") sizes = {{"n", std::round(std::cbrt(values / 2))}, {"steps", 1}};
    // About 50 flops a pair, and a millisecond for each L2.
    if (workload == "nbody")
      sizes = {{"n", std::ceil(std::sqrt(
                         (gpu.vector_peak(precision).value() * l2s * millisecond).si() / 50))}};
    cases.push_back(workload == "spmv" ? sparse(gpu, precision, l2s, turn % 2 == 0 ? 27 : 7,
                                                turn % 2 == 0 ? 3000 : 200000)
                                       : RunCase{workload, 1, precision, sizes});
  }
  return cases;
}

}  // namespace hetcast
