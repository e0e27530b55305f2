#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "model/cluster/patterns.hpp"
#include "model/correction.hpp"
#include "model/kernel.hpp"
#include "model/workload/expression.hpp"
#include "model/workload/routine.hpp"

namespace hetcast {

// A workload as it is written, with sizes still formulas. Every name has a slot among the values:
// nodes, ranks, the parameters and the definitions, then the index of each enclosing repeat or
// loop.

inline constexpr std::size_t nodes_slot = 0;
inline constexpr std::size_t ranks_slot = 1;
inline constexpr std::size_t first_parameter_slot = 2;

enum class ParameterKind { count, number, bytes, time, flag, precision, algorithm, choice };
constexpr auto names_of(ParameterKind /*tag*/) {
  return spellings("count", "number", "bytes", "time", "flag", "precision", "algorithm", "choice");
}

constexpr Dimension dimension_for(ParameterKind kind) {
  if (kind == ParameterKind::bytes) return Dimension::bytes;
  return kind == ParameterKind::time ? Dimension::seconds : Dimension::number;
}

/// What a run's target gives one rank. A run on the CPU has no GPU memory.
enum class TargetFact { gpu_memory, host_memory };
constexpr auto names_of(TargetFact /*tag*/) { return spellings("gpu_memory", "host_memory"); }

struct WorkloadParameter {
  std::string name;
  std::string description;
  ParameterKind kind = ParameterKind::count;
  Expression fallback;
  double least = 1;
  /// The words of a choice, whose value is its word's position.
  std::vector<std::string> choices;
  /// It replaces the default.
  std::optional<TargetFact> fact;
};

struct Requirement {
  Expression holds;
  std::string otherwise;
};

/// One rank's part of an array. The last dimension is contiguous.
struct Array {
  std::string name;
  std::vector<Expression> shape;
  Expression element_bytes;
  /// Never copied to or from a GPU at the start or the end.
  bool temporary = false;
  bool integer = false;
};

/// offset + the sum of coefficient x index, over the enclosing loops, outermost first.
struct Subscript {
  Expression offset;
  std::vector<Expression> coefficients;
};

struct Reference {
  std::size_t array = 0;
  AccessMode mode = AccessMode::read;
  std::vector<Subscript> subscripts;
  /// Set where a subscript comes from data; that subscript then holds only its affine part.
  std::optional<std::size_t> irregular_dimension;
  Pattern pattern = Pattern::affine;
  /// Elements along the irregular dimension; all of them by default.
  std::optional<Expression> window;
};

struct LoopRange {
  std::size_t slot = 0;
  Expression from;
  /// One past the last value.
  Expression to;
  Expression step{1};
  Expression trips_stddev;
  Expression imbalance{1};
  bool parallel = false;
};

struct Nest {
  std::vector<LoopRange> loops;
  std::vector<Reference> references;
  std::vector<std::pair<Operation, Expression>> operations;
  std::vector<std::pair<Operation, Expression>> chain;
  std::optional<Expression> accumulators;
  std::vector<std::pair<Operation, Expression>> path;
  std::optional<int> vector_bits;
  bool scalar_calls = false;
  Expression shared_accesses;
  Expression barriers;
  std::vector<Nest> inner;
};

struct Call {
  const Routine* routine = nullptr;
  /// In the order of the routine's own.
  std::vector<Expression> arguments;
};

struct Totals {
  Expression flops;
  Expression bytes;
};

struct GivenTime {
  Expression seconds;
};

struct ArrayUse {
  std::size_t array = 0;
  bool read = false;
  bool written = false;
};

struct LaunchSettings {
  std::vector<Expression> block;
  std::optional<Expression> registers;
  Expression shared_memory;
};

struct KernelStep {
  std::variant<Nest, Call, Totals, GivenTime> form;
  Expression precision;
  std::vector<ArrayUse> uses;
  /// Stays on the CPU even when the rest runs on GPUs.
  bool host_only = false;
  LaunchSettings launch;
  /// The relative standard deviation of its time over the ranks.
  Expression imbalance;
  /// In a run on GPUs, the CPU takes the share at which both end together.
  Expression hybrid;
};

/// An array that all ranks hold in equal blocks, and reach by one-sided operations.
struct GlobalArray {
  std::string name;
  Expression elements;
  Expression element_bytes;
  /// The share of each block that lies in its owner's GPU, in a run that uses GPUs.
  Expression on_gpu{1};
  /// The seconds that its library spends on each call. Debian's Global Arrays took these for a get.
  Expression overhead{0.8e-6};
};

struct PatchStep {
  OneSided kind = OneSided::get;
  std::size_t array = 0;
  Expression elements;
  /// As many as `elements` by default.
  std::optional<Expression> window;
  Expression calls{1};
  Expression blocking{1};
};

struct MessageStep {
  Expression bytes;
  Expression stride{1};
  /// Only the first rank sends.
  bool alone = false;
  bool staged = false;
  std::optional<OneSided> one_sided;
};

struct HaloStep {
  std::vector<Expression> grid;
  std::vector<Expression> faces;
  Expression periodic;
  bool staged = false;
};

struct CollectiveStep {
  Collective kind = Collective::barrier;
  Expression bytes;
  /// All ranks by default.
  std::optional<Expression> among;
  Expression stride{1};
  Expression algorithm;
  /// Its buffers are on the host, even in a run on GPUs.
  bool on_host = false;
};

/// One end of a copy. A GPU or a socket without a number is each rank's own.
struct CopyEndpoint {
  End::Kind kind = End::Kind::host;
  std::optional<Expression> number;
};

struct CopyStep {
  CopyEndpoint from;
  CopyEndpoint to;
  Expression bytes;
  Expression pinned{1};
};

struct Step;

struct SequenceStep {
  std::vector<Step> steps;
};

struct OverlapStep {
  std::vector<Step> branches;
};

/// Chunks that pass through the same stages, one behind another.
struct PipelineStep {
  Expression chunks;
  std::vector<Step> stages;
};

struct RepeatStep {
  Expression count;
  /// The slot of its index, which counts from 0, if it names one.
  std::optional<std::size_t> slot;
  /// Values for the slots from `first_named` on, set anew in each pass: one row for all passes, or
  /// a row for each.
  std::vector<std::vector<Expression>> rows;
  std::size_t first_named = 0;
  std::vector<Step> steps;
  /// The most values of its index to evaluate, where the steps' time is smooth in it.
  std::optional<int> samples;
};

struct Step {
  std::string name;
  std::variant<KernelStep, MessageStep, PatchStep, HaloStep, CollectiveStep, CopyStep, SequenceStep,
               OverlapStep, PipelineStep, RepeatStep>
      action;
  /// Of its own time, and of the copies between host and GPU that it forces.
  std::optional<Correction> correction;
  std::optional<Correction> copies_correction;

  /// The steps that it holds.
  [[nodiscard]] std::span<Step> inner();
  [[nodiscard]] std::span<const Step> inner() const;
};

/// Whether the parameters size the whole problem (strong scaling) or one rank's part (weak).
enum class Sizes { per_rank, global };
constexpr auto names_of(Sizes /*tag*/) { return spellings("per-rank", "global"); }

struct Workload {
  std::string name;
  std::string description;
  Sizes sizes = Sizes::per_rank;
  /// GPUs per node when none are asked for; all of them if absent.
  std::optional<int> default_gpus = 1;
  /// Ranks in all, when none are asked for and there are fewer nodes.
  int default_ranks = 1;
  /// Whether a Matrix Market file can set its parameters.
  bool takes_matrix = false;
  /// Whether any step makes ranks wait for each other.
  bool communicates = false;
  /// The relative error of the description itself, as where it was read from source code.
  double spread = 0;
  std::vector<WorkloadParameter> parameters;
  std::vector<Expression> definitions;
  std::vector<Requirement> requirements;
  std::vector<Array> arrays;
  std::vector<GlobalArray> global_arrays;
  std::vector<Step> steps;
  /// Values needed at the deepest point.
  std::size_t slots = first_parameter_slot;
};

}  // namespace hetcast
