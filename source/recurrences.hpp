#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Instructions.h>

#include <optional>

#include "source/loop_tree.hpp"

namespace hetcast {

/// Ways of combining values in which the order does not matter.
enum class Combiner { sum, product, extremum, bits };

/// Whether `loop` only folds values into the header phi `carried`, and never looks at the result.
[[nodiscard]] bool is_reduction(const llvm::PHINode& carried, const llvm::Loop& loop,
                                llvm::ScalarEvolution& evolution);

/// An element that is loaded, combined with something, and stored back.
struct Update {
  const llvm::LoadInst* load;
  Combiner combiner;
};

/// The update that `store` ends, where nothing else sees the old or the new value. The caller
/// checks that the two addresses are equal.
[[nodiscard]] std::vector<Update> updates_ending_in(const llvm::StoreInst& store);

/// The operations on the slowest path from `first` to `last`, within one iteration of `loop`.
[[nodiscard]] std::optional<OperationCounts> chain_between(const llvm::Value& first,
                                                           const llvm::Value& last,
                                                           const llvm::Loop& loop);

}  // namespace hetcast
