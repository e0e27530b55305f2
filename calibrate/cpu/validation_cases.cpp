#include "calibrate/cpu/validation_cases.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hetcast {
namespace {

using Parameters = std::map<std::string, double>;

/// Two significant digits, as a user would type a size.
double rounded(double size) {
  const double unit = std::pow(10.0, std::max(0.0, std::floor(std::log10(size)) - 1));
  return std::max(1.0, std::round(size / unit) * unit);
}

/// All arrays together: inside each cache, and twice beyond the last.
std::vector<Bytes> footprints(const Cpu& cpu, int threads) {
  const CoreClass& kind = cpu.classes[0];
  std::vector<Bytes> sizes;
  Bytes capacity;
  for (const Cache& cache : kind.caches) {
    const Bytes above = capacity;
    capacity = cache.size.value() * threads / cache.sharers(kind.cores, threads);
    if (above > Bytes{} && 2.7 * above < 0.3 * capacity) sizes.push_back(2.7 * above);
    if (0.42 * capacity > above) sizes.push_back(0.42 * capacity);
  }
  for (const double multiple : {3.0, 11.0})
    sizes.push_back(
        std::min({multiple * capacity, cpu.memory.size.value() / 4, multiple * gibibyte / 3}));
  return sizes;
}

Parameters sized(const std::string& workload, Bytes footprint, Precision precision,
                 std::size_t turn) {
  const double elements = footprint / size_of(precision);
  if (workload == "jacobi3d")
    return {{"n", std::max(4.0, std::round(std::cbrt(elements / 2)) - 2)}, {"steps", 2}};
  if (workload != "spmv") return {{"n", rounded(elements / (workload == "stream-triad" ? 3 : 2))}};
  struct Structure {
    double per_row, stddev, band;
  };
  constexpr std::array<Structure, 3> structures{{{7, 0, 2000}, {27, 5, 30000}, {14, 0, 1e9}}};
  const auto [per_row, stddev, band] = structures.at(turn % structures.size());
  const double rows = rounded(footprint / ((size_of(precision) + Bytes{4}) * (per_row + 2)));
  return {{"rows", rows},
          {"cols", rows},
          {"nnz", rows * per_row},
          {"row_stddev", stddev},
          {"band", std::min(band, rows)}};
}

}  // namespace

std::vector<std::string> cpu_reference_workloads() {
  return {"stream-copy", "stream-triad", "dot", "jacobi3d", "spmv", "gemm"};
}

std::vector<RunCase> cpu_validation_cases(const std::string& workload, const Cpu& cpu,
                                          int threads) {
  std::vector<Parameters> sizes;
  const auto precision_of = [&](std::size_t turn) {
    return (turn + static_cast<std::size_t>(threads > 1)) % 4 == 3 ? Precision::f32
                                                                   : Precision::f64;
  };
  if (workload == "gemm") {
    constexpr std::array<std::array<double, 3>, 7> shapes{{{35, 35, 35},
                                                           {100, 100, 100},
                                                           {250, 250, 250},
                                                           {700, 700, 700},
                                                           {1300, 1300, 1300},
                                                           {2500, 2500, 50},
                                                           {3000, 40, 3000}}};
    for (const auto& [m, n, k] : shapes) sizes.push_back({{"m", m}, {"n", n}, {"k", k}});
  } else {
    for (const Bytes footprint : footprints(cpu, threads)) {
      sizes.push_back(sized(workload, footprint, precision_of(sizes.size()),
                            sizes.size() + static_cast<std::size_t>(threads > 1)));
    }
  }
  std::vector<RunCase> cases;
  for (std::size_t turn = 0; turn < sizes.size(); ++turn)
    cases.push_back({workload, threads, precision_of(turn), sizes[turn]});
  return cases;
}

}  // namespace hetcast
