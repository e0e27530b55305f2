#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

#include <optional>
#include <set>

#include "source/passes.hpp"

namespace hetcast {

using Whole = std::int64_t;

/// One iteration. A CUDA kernel's first six indices are its block's z, y and x, then its thread's.
struct Iteration {
  /// Innermost; null outside all loops.
  const llvm::Loop* loop = nullptr;
  /// Each counts from 0.
  llvm::SmallVector<Whole, 12> indices;
};

/// The values of one question: the user's sizes, and a CUDA kernel's launch.
struct Bindings {
  /// By the constant that stands for each input. Empty where the user gave none.
  std::map<const llvm::Value*, std::optional<Whole>> inputs;
  /// The real numbers that the user gave, which can only decide conditions.
  std::map<const llvm::Value*, double> reals;
  /// In the order of an iteration's first indices. Empty for CPU code.
  std::vector<Whole> launch;
};

/// Computes whole numbers, conditions and addresses in any iteration, without running those before
/// it. Every array starts at address 0.
class Evaluator {
 public:
  Evaluator(const LoopAnalyses& analyses, const Bindings& bindings)
      : analyses_(analyses), bindings_(bindings) {}

  /// Nothing, if it depends on data or on an input without a value.
  std::optional<Whole> value(llvm::Value* wanted, const Iteration& at);
  std::optional<Whole> value(const llvm::SCEV* wanted, const Iteration& at);
  /// With every value that comes from data taken to be `data`.
  Whole guess(llvm::Value* wanted, const Iteration& at, Whole data = 0);
  /// How often the body runs, when `loop` is entered in the iteration `around` it.
  std::optional<Whole> trips(const llvm::Loop& loop, const Iteration& around);
  /// What `pointer` points into: an object, an allocation, or a pointer that is itself data.
  llvm::Value* base(llvm::Value* pointer, const Iteration& at);

  [[nodiscard]] std::size_t level_of(const llvm::Loop& loop) const {
    return bindings_.launch.size() + loop.getLoopDepth() - 1;
  }

  // What the last of those calls met.
  std::set<const llvm::Value*> unbound;
  std::vector<llvm::Value*> data_met;

 private:
  using Result = std::optional<Whole>;

  void begin(Result data);
  Result of(llvm::Value* wanted, const Iteration& at);
  Result of(const llvm::SCEV* wanted, const Iteration& at);
  Result of_recurrence(const llvm::SCEVAddRecExpr& recurrence, const Iteration& at);
  Result of_opaque(llvm::Value* wanted, const Iteration& at);
  Result of_instruction(llvm::Instruction& instruction, const Iteration& at);
  Result of_real_test(llvm::FCmpInst& test);
  Result of_call(llvm::CallBase& call, const Iteration& at);
  Result of_carried(llvm::PHINode& phi, const llvm::Loop& loop, const Iteration& at);
  Result index_of(const llvm::Loop& loop, const Iteration& at);
  Result steps_until_equal(llvm::BasicBlock& exit, const llvm::Loop& loop, const Iteration& at);
  Result backedges(const llvm::Loop& loop, const Iteration& at);
  Result from_data(llvm::Value* source);
  /// The value that a select, or a phi after a branch, takes. Null if data decide.
  llvm::Value* chosen(llvm::Instruction& choice, const Iteration& at);
  [[nodiscard]] Iteration within(const llvm::Loop& loop, const Iteration& at, Whole index) const;

  const LoopAnalyses& analyses_;
  const Bindings& bindings_;
  Result data_;
  int budget_ = 0;
};

}  // namespace hetcast
