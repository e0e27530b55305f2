#pragma once

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Module.h>

#include <memory>

#include "source/facts.hpp"

namespace hetcast {

/// Runs a pipeline in the syntax of `opt -passes`.
void run_passes(llvm::Module& module, const std::string& pipeline);

/// What the user's flags say of vectors.
struct VectorFlags {
  /// No flag named a CPU, so the code is taken to be built for whichever runs it.
  bool native = false;
  /// A library of vector functions stands in for libm.
  bool library = false;
};

struct Vectorised {
  int lanes = 1;
  int interleave = 1;
};

/// Optimises a copy of `module` as the user's build would, and notes what becomes of each loop.
[[nodiscard]] std::map<Line, Vectorised> vectorised_loops(const llvm::Module& module,
                                                          int optimisation);

/// The loops of one function, and how values evolve in them.
struct LoopAnalyses {
  std::shared_ptr<void> owner;
  llvm::LoopInfo& loops;
  llvm::DominatorTree& dominators;
  llvm::ScalarEvolution& evolution;
};

[[nodiscard]] LoopAnalyses analyse_loops(llvm::Function& function);

/// The innermost line of `place` that is not in a system header.
[[nodiscard]] Line line_of(const llvm::DebugLoc& place);
[[nodiscard]] Line line_of(const llvm::Loop& loop);

}  // namespace hetcast
