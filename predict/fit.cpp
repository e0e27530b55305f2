#include "predict/fit.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

/// The log ratio beyond which a case begins to count as an outlier.
constexpr double typical_error = 0.1;
/// Wide enough to step over the corners that tiles and waves put in a law.
constexpr double probe_step = 0.04;
constexpr int most_iterations = 25;

using Matrix = Eigen::SparseMatrix<double>;

int index(std::size_t position) { return static_cast<int>(position); }

}  // namespace

/// The normal equations of one Gauss-Newton step.
struct Fitter::System {
  Matrix normal;
  Eigen::VectorXd gradient;
};

Fitter::Fitter(std::vector<FitCase> cases, std::vector<Knob> knobs,
               std::vector<double> prior_spreads)
    : cases_(std::move(cases)),
      knobs_(std::move(knobs)),
      priors_(std::move(prior_spreads)),
      unknowns_(priors_.size()) {
  drop_idle_cases();
}

void Fitter::drop_idle_cases() {
  std::vector<Seconds> base;
  for (const FitCase& one : cases_) base.push_back(one.predict());
  for (Knob& knob : knobs_) {
    std::vector<bool> moves(cases_.size());
    for (const double change : {0.5, 2.0}) {
      knob.set(change);

      for (const std::size_t one : knob.cases)
        moves[one] = moves[one] || std::abs(cases_[one].predict() / base[one] - 1) > 1e-3;
    }
    knob.set(1);
    std::erase_if(knob.cases, [&](std::size_t one) { return !moves[one]; });
  }
}

double Fitter::factor(std::size_t knob) const {
  double sum = 0;
  for (const std::size_t unknown : knobs_[knob].unknowns) sum += unknowns_[unknown];
  return std::exp(sum);
}

void Fitter::move_to(std::vector<double> unknowns) {
  unknowns_ = std::move(unknowns);
  for (std::size_t i = 0; i < knobs_.size(); ++i) knobs_[i].set(factor(i));
}

double Fitter::residual(std::size_t one, Seconds predicted) const {
  const std::optional<std::size_t>& harness = cases_[one].harness;
  // A profiler leaves the launch out, so a harness may also take time away.
  const Seconds with_harness =
      std::max(0.2 * predicted, predicted + (harness ? unknowns_[*harness] : 0) * harness_unit);
  return std::log(with_harness / cases_[one].measured);
}

double Fitter::loss(const std::vector<bool>& included) const {
  double sum = 0;
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    if (included[i])
      sum += cases_[i].weight *
             std::log1p(std::pow(residual(i, cases_[i].predict()) / typical_error, 2));
  }
  for (std::size_t i = 0; i < priors_.size(); ++i) sum += std::pow(unknowns_[i] / priors_[i], 2);
  return sum;
}

Fitter::System Fitter::linearise(const std::vector<bool>& included) const {
  Eigen::VectorXd residuals = Eigen::VectorXd::Zero(index(cases_.size()));
  std::vector<double> scales(cases_.size());
  std::vector<Eigen::Triplet<double>> slopes;
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    if (!included[i]) continue;
    const FitCase& one = cases_[i];
    const double error = residual(i, one.predict());
    scales[i] = std::sqrt(one.weight / (typical_error * typical_error + error * error));
    residuals(index(i)) = scales[i] * error;
    if (one.harness)
      slopes.emplace_back(index(i), index(*one.harness),
                          scales[i] * (harness_unit / (one.measured * std::exp(error))));
  }
  for (std::size_t k = 0; k < knobs_.size(); ++k) {
    const Knob& knob = knobs_[k];
    std::vector<double> slope(knob.cases.size());
    for (const double side : {1.0, -1.0}) {
      knob.set(factor(k) * std::exp(side * probe_step));
      for (std::size_t i = 0; i < slope.size(); ++i) {
        if (const std::size_t one = knob.cases[i]; included[one])
          slope[i] += side * residual(one, cases_[one].predict()) * scales[one] / (2 * probe_step);
      }
    }
    knob.set(factor(k));
    for (std::size_t i = 0; i < slope.size(); ++i) {
      for (const std::size_t unknown : knob.unknowns)
        slopes.emplace_back(index(knob.cases[i]), index(unknown), slope[i]);
    }
  }
  Matrix jacobian(index(cases_.size()), index(priors_.size()));
  jacobian.setFromTriplets(slopes.begin(), slopes.end());
  Matrix prior(jacobian.cols(), jacobian.cols());
  prior.setIdentity();
  System system{.gradient = jacobian.transpose() * residuals};
  for (std::size_t i = 0; i < priors_.size(); ++i) {
    prior.coeffRef(index(i), index(i)) = 1 / (priors_[i] * priors_[i]);
    system.gradient(index(i)) += unknowns_[i] / (priors_[i] * priors_[i]);
  }
  system.normal = Matrix(jacobian.transpose() * jacobian) + prior;
  return system;
}

std::vector<bool> Fitter::select(const std::function<bool(std::size_t)>& included) const {
  std::vector<bool> chosen(cases_.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = included(i);
  return chosen;
}

void Fitter::solve(const std::function<bool(std::size_t)>& included) {
  const std::vector<bool> chosen = select(included);
  double best = loss(chosen);
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    const System system = linearise(chosen);
    const Eigen::VectorXd step =
        Eigen::SimplicialLDLT<Matrix>(system.normal).solve(system.gradient);
    const std::vector<double> start = unknowns_;
    std::vector<double> winner = start;
    const double before = best;
    // Reweighting understates the step, and a corner may overstate it.
    for (const double length : {2.0, 1.0, 0.4, 0.1}) {
      std::vector<double> trial = start;
      for (std::size_t i = 0; i < trial.size(); ++i) trial[i] -= length * step(index(i));
      move_to(trial);
      if (const double value = loss(chosen); value < best) {
        best = value;
        winner = trial;
      }
    }
    move_to(winner);
    if (before - best < 1e-3 * before) break;
  }
}

std::vector<Fitter::Spread> Fitter::posterior_spreads(
    const std::function<bool(std::size_t)>& included) const {
  const Eigen::SimplicialLDLT<Matrix> solver(linearise(select(included)).normal);
  std::vector<Spread> spreads;
  for (const Knob& knob : knobs_) {
    Eigen::VectorXd sum = Eigen::VectorXd::Zero(index(priors_.size()));
    double prior = 0;
    for (const std::size_t unknown : knob.unknowns) {
      sum(index(unknown)) = 1;
      prior = std::hypot(prior, priors_[unknown]);
    }
    spreads.push_back({prior, std::sqrt(sum.dot(solver.solve(sum)))});
  }
  return spreads;
}

}  // namespace hetcast
