#include "calibrate/cpu/blas_fit.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "calibrate/curve_builder.hpp"
#include "model/kernel.hpp"

namespace hetcast {
namespace {

/// The costs of a call, a flop, an input byte and an output byte.
using Terms = Eigen::Vector4d;

Terms terms_of(const RunCase& one) {
  const Gemm gemm{one.precision, one.parameters.at("m"), one.parameters.at("n"),
                  one.parameters.at("k")};
  return {1, gemm.flops().si(), gemm.inputs().si(), gemm.output().si()};
}

/// Each row is the terms of a case over its time, so that the costs should bring each row to 1.
Terms fit_costs(const std::vector<Terms>& rows) {
  Terms scale = Terms::Zero();
  for (const Terms& row : rows) scale = scale.cwiseMax(row);
  Eigen::Matrix4d normal = Eigen::Matrix4d::Zero();
  Terms right = Terms::Zero();
  for (const Terms& row : rows) {
    const Terms scaled = row.cwiseQuotient(scale);
    normal += scaled * scaled.transpose();
    right += scaled;
  }
  // A term that comes out below this share of any case is held there, and the rest are fitted
  // again.
  constexpr double least_share = 1e-3;
  Terms shares = normal.ldlt().solve(right);
  for (Eigen::Index worst = 0, held = 0;
       held < shares.size() && shares.minCoeff(&worst) < 0.99 * least_share; ++held) {
    right -= normal.col(worst) * least_share;
    normal.row(worst).setZero();
    normal.col(worst).setZero();
    normal(worst, worst) = 1;
    right(worst) = least_share;
    shares = normal.ldlt().solve(right);
  }
  return shares.cwiseQuotient(scale);
}

BlasCosts fit_precision(const std::map<int, std::vector<Terms>>& by_threads) {
  std::array<CurveBuilder, 4> curves;
  for (const auto& [threads, rows] : by_threads) {
    const Terms costs = fit_costs(rows);
    double squares = 0;
    for (const Terms& row : rows) squares += std::pow(row.dot(costs) - 1, 2);
    const Provenance provenance{Origin::fitted,
                                std::sqrt(squares / static_cast<double>(rows.size())),
                                static_cast<int>(rows.size())};
    for (std::size_t term = 0; term < curves.size(); ++term) {
      const double cost = costs(static_cast<Eigen::Index>(term));
      curves.at(term).add(threads, term == 0 ? cost : 1 / cost, provenance);
    }
  }
  return {{curves[0].finish()}, {curves[1].finish()}, {curves[2].finish()}, {curves[3].finish()}};
}

}  // namespace

std::vector<RunCase> blas_calibration_cases(const Cpu& cpu) {
  std::vector<int> thread_counts{1};
  if (cpu.cores() > 1) thread_counts.push_back(cpu.cores());
  std::vector<RunCase> cases;
  for (const Precision precision : {Precision::f64, Precision::f32}) {
    for (const int threads : thread_counts) {
      // More threads get larger products, as they would need to be worth sharing.
      const auto side = [&](double one_thread) {
        return 24 * std::round(one_thread * std::cbrt(threads) / 24);
      };
      const double small = threads == 1 ? 24 : side(72);
      const std::array<std::array<double, 3>, 6> shapes{{{small, small, small},
                                                         {side(120), side(120), side(120)},
                                                         {side(552), side(552), side(552)},
                                                         {side(456), side(456), 12},
                                                         {side(456), 12, side(456)},
                                                         {24, side(456), side(456)}}};
      for (const auto& [m, n, k] : shapes)
        cases.push_back({"gemm", threads, precision, {{"m", m}, {"n", n}, {"k", k}}});
    }
  }
  return cases;
}

Blas fit_blas(std::span<const RunCase> cases, std::span<const RunResult> results) {
  EnumArray<Precision, std::map<int, std::vector<Terms>>> rows;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!results[i].failure.empty())
      fail("the BLAS failed: {}; check its installation, and any OPENBLAS_CORETYPE",
           results[i].failure);
    rows[cases[i].precision][cases[i].threads].emplace_back(terms_of(cases[i]) /
                                                            results[i].call.time.si());
  }
  return {.f64 = fit_precision(rows[Precision::f64]), .f32 = fit_precision(rows[Precision::f32])};
}

}  // namespace hetcast
