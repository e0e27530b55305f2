#pragma once

#include "model/results.hpp"
#include "source/inputs.hpp"
#include "source/overlap.hpp"

namespace hetcast {

/// How the iterations of one loop depend on each other.
struct Dependence {
  Parallelism kind = Parallelism::parallel;
  /// What stands in the way, or what is reduced.
  std::string reason;
  /// Nothing shows a dependence, but one could not be ruled out.
  bool unproved = false;
  /// For an innermost loop, the slowest path from one iteration to the next.
  OperationCounts chain;
  /// The loads and stores of updates that different iterations may share.
  std::set<const llvm::Instruction*> shared_updates;
};

/// `runs` tells which blocks the given inputs reach at all.
[[nodiscard]] Dependence find_dependence(const llvm::Loop& loop, const LoopAnalyses& analyses,
                                         Evaluator& evaluator, const Inputs& inputs,
                                         const std::function<bool(const llvm::BasicBlock*)>& runs);

}  // namespace hetcast
