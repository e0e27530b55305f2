#pragma once

#include <functional>

#include "predict/evaluation.hpp"

namespace hetcast {

/// Errors are ratios, so the interval is log-normal.
[[nodiscard]] Forecast forecast_of(const Estimate& estimate);

/// What messages between the nodes of `fabric` take for granted.
[[nodiscard]] std::vector<std::string> network_assumptions(const Fabric& fabric);

/// The time, interval and bottleneck alone, which is the fast path. `steps` gets each one's cost.
[[nodiscard]] Forecast forecast(const Problem& problem, std::vector<StepCost>* steps = nullptr);

/// Gives the key by which users know a parameter of the target's machine.
using ParameterNamer = std::function<std::string(const Provenance*)>;

/// The forecast with all its reasons.
[[nodiscard]] Prediction explain(const Problem& problem, const ParameterNamer& name_parameter);

}  // namespace hetcast
