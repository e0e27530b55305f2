#include "predict/error_statistics.hpp"

#include <algorithm>
#include <cmath>

#include "model/statistics.hpp"

namespace hetcast {

std::optional<ErrorSummary> summarise(const std::vector<ValidationCase>& cases,
                                      Forecast ValidationCase::* model) {
  std::vector<double> errors;
  double covered = 0;
  for (const ValidationCase& one : cases) {
    const Forecast& forecast = one.*model;
    if (!one.failure.empty() || forecast.time <= Seconds{}) continue;
    errors.push_back(std::abs(one.error_of(forecast)));
    if (one.covered_by(forecast)) ++covered;
  }
  if (errors.empty()) return std::nullopt;
  return ErrorSummary{quantile(errors, 0.5), quantile(errors, 0.9), std::ranges::max(errors),
                      covered / static_cast<double>(errors.size())};
}

void judge(Validation& validation, const Gates& gates) {
  validation.errors = summarise(validation.cases, &ValidationCase::predicted);
  validation.roofline_errors = summarise(validation.cases, &ValidationCase::roofline);
  validation.failures = static_cast<std::size_t>(std::ranges::count_if(
      validation.cases, [](const ValidationCase& c) { return !c.failure.empty(); }));
  if (!validation.errors) return;
  const auto gate = [&](std::string_view what, double error, std::optional<double> limit) {
    if (limit && error > *limit) {
      validation.broken_gates.push_back(
          fmt::format("the {} error, {:.1f}%, exceeds {:g}%", what, 100 * error, 100 * *limit));
    }
  };
  gate("median", validation.errors->median, gates.median);
  gate("worst", validation.errors->worst, gates.worst);
}

}  // namespace hetcast
