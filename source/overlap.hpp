#pragma once

#include "source/evaluator.hpp"

namespace hetcast {

/// A load, a store or one side of a block copy.
struct MemoryAccess {
  llvm::Instruction* instruction;
  llvm::Value* pointer;
  /// A whole number of bytes.
  llvm::Value* size;
  bool writes;
};

[[nodiscard]] std::vector<MemoryAccess> accesses_of(llvm::Instruction& instruction);

[[nodiscard]] const llvm::SCEV* address_of(const MemoryAccess& access,
                                           const LoopAnalyses& analyses);
/// The pointer to which the address adds an offset.
[[nodiscard]] llvm::Value* root_of(const MemoryAccess& access, const LoopAnalyses& analyses);

enum class Overlap { never, proved, possible };

/// Whether `a` in one iteration of `loop` touches a byte that `b` touches in another. Affine
/// subscripts and bounds are decided exactly, by isl; anything else is `possible`.
/// Assumes: distinct objects do not alias, nor do the rows that a table of pointers leads to.
[[nodiscard]] Overlap overlap_across(const llvm::Loop& loop, const MemoryAccess& a,
                                     const MemoryAccess& b, const LoopAnalyses& analyses,
                                     Evaluator& evaluator);

}  // namespace hetcast
