#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/units.hpp"

namespace hetcast {

/// One parameter of one machine. Its logarithm moves by the sum of some unknowns, which is how
/// relatives share what each was measured to do.
struct Knob {
  /// Sets the parameter to `factor` times its prior.
  std::function<void(double factor)> set;
  std::vector<std::size_t> unknowns;
  /// The cases that run on its machine.
  std::vector<std::size_t> cases;
};

struct FitCase {
  std::function<Seconds()> predict;
  Seconds measured;
  double weight = 1;
  /// The unknown that counts its harness's own time, in units of `harness_unit`.
  std::optional<std::size_t> harness;
};

inline constexpr Seconds harness_unit = 10 * microsecond;
/// Frameworks take tens of microseconds over a call.
inline constexpr double harness_spread = 5;

/// Finds the unknowns that best explain measured times: least squares on log ratios, with a Cauchy
/// loss so that outliers count little, and each unknown held near zero by its prior spread.
class Fitter {
 public:
  Fitter(std::vector<FitCase> cases, std::vector<Knob> knobs, std::vector<double> prior_spreads);

  /// Fits the cases that `included` accepts, from the current unknowns, and leaves the knobs set.
  void solve(const std::function<bool(std::size_t)>& included);
  /// Sets the unknowns, and the knobs from them.
  void move_to(std::vector<double> unknowns);

  [[nodiscard]] const std::vector<double>& unknowns() const { return unknowns_; }
  /// Whether any case's time depends on the knob.
  [[nodiscard]] bool matters(std::size_t knob) const { return !knobs_[knob].cases.empty(); }
  [[nodiscard]] double factor(std::size_t knob) const;
  /// Of the logarithm of a knob's factor.
  struct Spread {
    double prior;
    double posterior;
  };
  /// Of each knob, given the cases that `included` accepts.
  [[nodiscard]] std::vector<Spread> posterior_spreads(
      const std::function<bool(std::size_t)>& included) const;

 private:
  struct System;

  void drop_idle_cases();
  [[nodiscard]] double residual(std::size_t one, Seconds predicted) const;
  [[nodiscard]] double loss(const std::vector<bool>& included) const;
  [[nodiscard]] System linearise(const std::vector<bool>& included) const;
  [[nodiscard]] std::vector<bool> select(const std::function<bool(std::size_t)>& included) const;

  std::vector<FitCase> cases_;
  std::vector<Knob> knobs_;
  std::vector<double> priors_;
  std::vector<double> unknowns_;
};

}  // namespace hetcast
