#pragma once

#include <span>

#include "source/overlap.hpp"

namespace hetcast {

/// Whether `block` runs in every iteration of `loop`, and of the loops inside it that hold it.
[[nodiscard]] bool always_runs(const llvm::BasicBlock* block, const llvm::Loop& loop,
                               const LoopAnalyses& analyses);

/// Whether each thread of `loop` could have its own copy of the array at `root`: all iterations use
/// the same part of it, and each reads only what it has itself written. `accesses` are the loop's.
/// Source: Feautrier, "Dataflow analysis of array and scalar references", 1991.
[[nodiscard]] bool is_scratch(const llvm::Value* root, const llvm::Loop& loop,
                              std::span<const MemoryAccess> accesses, const LoopAnalyses& analyses,
                              Evaluator& evaluator);

}  // namespace hetcast
