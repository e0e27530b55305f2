#pragma once

#include <functional>

#include "predict/evaluation.hpp"

namespace hetcast {

/// The time, interval and bottleneck alone, which is the fast path.
[[nodiscard]] Forecast forecast(const Problem& problem);

/// Adds an independent error of one relative standard deviation `spread` to the interval.
void widen(Forecast& forecast, double spread);

/// Gives the key by which users know a parameter of the target's machine.
using ParameterNamer = std::function<std::string(const Provenance*)>;

/// The forecast with all its reasons.
[[nodiscard]] Prediction explain(const Problem& problem, const ParameterNamer& name_parameter);

}  // namespace hetcast
