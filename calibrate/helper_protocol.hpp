#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "calibrate/sampler.hpp"
#include "formats/node.hpp"
#include "model/precision.hpp"

namespace hetcast {

// A helper program takes a JSON request as its one argument, and prints a JSON answer. Both carry
// the protocol's version; an answer may hold just an "error", or a "refusal" of bad input.

[[nodiscard]] Node new_message();
/// Fails on another version, or on an error that `text` reports.
[[nodiscard]] Node open_message(const std::string& text, const std::string& sender);

/// The whole `main` of a helper.
int serve(std::span<char*> arguments,
          const std::function<void(const Node& request, Node& answer)>& handle);

/// A real kernel to time.
struct RunCase {
  std::string workload;
  int threads = 1;
  Precision precision = Precision::f64;
  std::map<std::string, double> parameters;
};

struct RunResult {
  Measurement call;
  /// Why there is no time.
  std::string failure;
};

[[nodiscard]] Node write_run_cases(std::span<const RunCase> cases);
[[nodiscard]] std::vector<RunCase> read_run_cases(const Node& list);
[[nodiscard]] Node write_run_results(std::span<const RunResult> results);
[[nodiscard]] std::vector<RunResult> read_run_results(const Node& list);

}  // namespace hetcast
