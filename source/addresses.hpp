#pragma once

#include "source/inputs.hpp"
#include "source/loop_tree.hpp"
#include "source/overlap.hpp"
#include "source/samples.hpp"

namespace hetcast {

/// Reads how addresses move with each loop, and collects the arrays that they fall in.
class AddressReader {
 public:
  AddressReader(const LoopAnalyses& analyses, Evaluator& evaluator, const Inputs& inputs,
                Facts& facts, FunctionTree& tree)
      : analyses_(analyses), evaluator_(evaluator), inputs_(inputs), facts_(facts), tree_(tree) {}

  /// `size` is in bytes. `ragged` says that data decide the trips of the innermost loop.
  [[nodiscard]] Touch read(const MemoryAccess& access, double size, const IterationSamples& samples,
                           bool ragged);

  /// The cycles that a warp's access to shared memory takes, bank conflicts included.
  [[nodiscard]] double shared_cycles(const MemoryAccess& access, double size,
                                     const IterationSamples& samples,
                                     const std::vector<Whole>& launch);

 private:
  Linear linear(llvm::Value* address, const IterationSamples& samples);
  std::size_t array_for(const MemoryAccess& access, double size, const Iteration& at);
  /// For an access within a row whose `start` is loaded from a table.
  void follow_rows(Touch& touch, llvm::LoadInst& start, const Linear& lookup,
                   const IterationSamples& samples);
  void scatter(Touch& touch, const MemoryAccess& access, const Linear& lookup,
               const IterationSamples& samples, bool ragged);

  const LoopAnalyses& analyses_;
  Evaluator& evaluator_;
  const Inputs& inputs_;
  Facts& facts_;
  FunctionTree& tree_;
  std::map<std::pair<const llvm::Value*, int>, std::size_t> arrays_;
  std::map<const llvm::Value*, std::size_t> lookups_;
};

}  // namespace hetcast
