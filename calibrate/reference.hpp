#pragma once

#include <functional>

#include "calibrate/helper_protocol.hpp"

namespace hetcast {

/// A real kernel with its data in place, written as a user would write it.
struct RealKernel {
  std::function<void()> call;
  /// Whether the result of the calls so far is right.
  std::function<bool()> verify;
};

/// Times a number of calls.
using CallTimer = std::function<Timing(const std::function<void()>& calls)>;

/// A warm-up and a few samples of one call, in about `duration`. Fails on a wrong result.
[[nodiscard]] Seconds time_reference(const RealKernel& reference, const CallTimer& timer,
                                     Seconds duration);

/// Answers a request for timed cases. `visit` sets a case up afresh and times it.
void answer_cases(const Node& request, Node& answer,
                  const std::function<Seconds(const RunCase& one, Seconds duration)>& visit);

[[nodiscard]] inline std::size_t size_parameter(const RunCase& one, const std::string& name) {
  return static_cast<std::size_t>(one.parameters.at(name));
}

}  // namespace hetcast
