#pragma once

#include <optional>

#include "model/results.hpp"

namespace hetcast {

struct Gates {
  std::optional<double> median;
  std::optional<double> worst;
};

/// Fills in the summaries, the count of failures and the broken gates from `validation.cases`.
void judge(Validation& validation, const Gates& gates);

}  // namespace hetcast
