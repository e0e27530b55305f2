#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/estimate.hpp"
#include "model/network/throughput.hpp"
#include "model/workload/workload.hpp"

namespace hetcast {

enum class Device { cpu, gpu };
constexpr auto names_of(Device /*tag*/) { return spellings("cpu", "gpu"); }

/// How much of a machine a run uses.
struct Placement {
  Device on = Device::cpu;
  int nodes = 1;
  /// Per node.
  int ranks = 1;
  int gpus = 0;
  /// Per rank.
  int threads = 1;
  /// In a run on GPUs, the CPU takes a share of each kernel.
  bool hybrid = false;
};

/// A time and its 90% interval.
struct Forecast {
  Seconds time;
  Seconds low;
  Seconds high;
  Resource bottleneck = Resource::compute;
};

struct ResourceUse {
  Resource resource;
  Seconds busy;
  /// The whole time over that with this resource twice as fast.
  double speedup_if_doubled = 1;
};

struct Phase {
  std::string name;
  Seconds time;
  Resource bottleneck;
  std::vector<std::string> notes;
  /// Of one rank.
  Flops flops;
  Bytes memory_traffic;
  /// None where both take a share.
  std::optional<Device> device;
};

struct ParameterValue {
  std::string name;
  ParameterKind kind;
  double value;
  std::string text;
};

struct Machine;

struct TargetSummary {
  std::string machine;
  std::string cpu;
  std::string gpu;
  std::string network;
  Placement placement;
  /// The GPUs in use, where they are not simply the first.
  std::vector<std::size_t> gpu_numbers;
  std::shared_ptr<const Machine> hardware;
};

struct Prediction {
  std::string workload;
  std::vector<ParameterValue> parameters;
  Sizes sizes = Sizes::per_rank;
  TargetSummary target;
  Model model = Model::three_level;
  /// Without the first upload and the last download.
  Forecast forecast;
  Seconds with_transfers;
  /// Of the work, in a hybrid run.
  std::optional<double> gpu_share;
  /// A lone kernel with empty caches, where that is slower.
  std::optional<Seconds> cold;
  /// The bottleneck first, then the runner-up.
  std::vector<ResourceUse> breakdown;
  std::vector<Phase> phases;
  Seconds communication;
  /// The part of `communication` that no computation hides.
  Seconds exposed_communication;
  /// The link of a node that holds copies or messages back longest, if any.
  std::string limiting_link;
  /// Of all ranks together.
  Flops flops;
  Bytes memory_traffic;
  /// The `--set` keys of assumed parameters that the answer leans on.
  std::vector<std::string> assumed;
  /// What the analysis of source code, or the network's model, took for granted.
  std::vector<std::string> assumptions;
  std::vector<std::string> warnings;
};

/// One row of a cases file.
struct CaseResult {
  Forecast forecast;
  /// Why it has no forecast.
  std::string failure;
};

/// A parameter of a machine under its `--set` key. A curve shows its last point.
struct KeyValue {
  std::string key;
  double value;
  Dimension dimension;
  Provenance provenance;
};

struct PhaseComparison {
  std::string name;
  Seconds measured;
  Seconds predicted;
};

struct ValidationCase {
  std::string workload;
  /// What sets this case apart: its parameters and target.
  std::string label;
  Seconds measured;
  Forecast predicted;
  Forecast roofline;
  /// Why it has no result.
  std::string failure;
  /// Of a program that times its phases.
  std::vector<PhaseComparison> phases;

  /// Positive where the forecast is too slow.
  [[nodiscard]] double error_of(const Forecast& forecast) const {
    return forecast.time / measured - 1;
  }
  [[nodiscard]] bool covered_by(const Forecast& forecast) const {
    return forecast.low <= measured && measured <= forecast.high;
  }
};

/// Errors are |predicted - measured| / measured.
struct ErrorSummary {
  double median = 0;
  double p90 = 0;
  double worst = 0;
  /// The share of measurements inside their interval.
  double coverage = 0;
};

struct Validation {
  std::string target;
  std::vector<ValidationCase> cases;
  /// Over the cases that have a result; absent if none has.
  std::optional<ErrorSummary> errors;
  std::optional<ErrorSummary> roofline_errors;
  std::size_t failures = 0;
  std::vector<std::string> broken_gates;
  std::vector<std::string> warnings;
};

/// Whether the iterations of a loop can run at once.
enum class Parallelism { parallel, reduction, declared, serial };
constexpr auto names_of(Parallelism /*tag*/) {
  return spellings("parallel", "reduction", "parallel as declared", "serial");
}

struct LoopVerdict {
  std::string place;
  int depth = 0;
  Parallelism kind = Parallelism::parallel;
  /// The dependence that makes it serial, or what it reduces into.
  std::string reason;
};

struct PortedNest {
  std::string name;
  /// Its outer loop is.
  bool parallel = true;
  std::vector<LoopVerdict> loops;
  Seconds cpu;
  Seconds gpu;
  /// How it maps to the GPU.
  std::vector<std::string> notes;
};

enum class Verdict { port, marginal, stay };
constexpr auto names_of(Verdict /*tag*/) { return spellings("port", "marginal", "stay"); }

struct SizedSpeedup {
  std::vector<std::pair<std::string, double>> sizes;
  double speedup = 1;
};

/// A speed-up and its 90% interval.
struct SpeedupRange {
  double speedup = 1;
  double low = 1;
  double high = 1;
};

/// Whether moving a workload to the GPU pays, over `calls` calls with one transfer each way.
struct PortAdvice {
  /// The first uses all cores where its loops allow.
  Prediction cpu;
  Prediction gpu;
  /// Source code on the threads that it has now.
  std::optional<Seconds> as_written;
  double calls = 1;
  Seconds transfers;
  double speedup = 1;
  double low = 1;
  double high = 1;
  double speedup_if_copying = 1;
  double speedup_if_resident = 1;
  /// With the GPU's part in f32, if it is in f64 now.
  std::optional<double> speedup_in_f32;
  Verdict verdict = Verdict::marginal;
  /// Of the nest that takes most time.
  bool parallel = true;
  /// The fewest calls, and the least sizes, at which the GPU is as fast. Absent if there are none.
  std::optional<double> break_even_calls;
  std::vector<std::pair<std::string, double>> break_even_sizes;
  std::vector<PortedNest> nests;
  /// Kernels in the best order to port them, each with the speed-up once it has been.
  std::vector<std::pair<std::string, double>> order;
  /// At ascending sizes.
  std::vector<SizedSpeedup> ladder;

  [[nodiscard]] SpeedupRange speedup_over(double count) const;
};

struct FittedKey {
  /// With its new value, and the spread that the measurements leave.
  KeyValue parameter;
  double before = 0;
};

struct MachineFit {
  std::string machine;
  std::size_t cases = 0;
  ErrorSummary before;
  ErrorSummary fitted;
  /// Of each case, by a fit that did not see it.
  ErrorSummary cross_validated;
  /// The same, with the `harness` added to each prediction.
  ErrorSummary with_harness;
  std::vector<FittedKey> changed;
  /// The keys that affect the cases, and that these cannot tell from other keys.
  std::vector<std::string> undetermined;
  /// What each workload's timings hold beyond the GPU's work. It stays out of the machine.
  std::vector<std::pair<std::string, Seconds>> harness;
  std::vector<std::string> warnings;
};

struct CatalogueEntry {
  std::string kind;
  std::string name;
  std::string description;
  /// A workload's, as name=default.
  std::vector<std::string> parameters;
};

}  // namespace hetcast
