#pragma once

#include <optional>

#include "model/results.hpp"

namespace hetcast {

struct Gates {
  std::optional<double> median;
  std::optional<double> worst;
};

/// The errors of one `model`, over the cases that have a result.
[[nodiscard]] std::optional<ErrorSummary> summarise(const std::vector<ValidationCase>& cases,
                                                    Forecast ValidationCase::* model);

/// Fills in the summaries, the count of failures and the broken gates from `validation.cases`.
void judge(Validation& validation, const Gates& gates);

}  // namespace hetcast
