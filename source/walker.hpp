#pragma once

#include "source/dependence.hpp"
#include "source/loop_tree.hpp"

namespace hetcast {

/// A function that is ready to be walked, at any sizes.
struct Program {
  llvm::Function& entry;
  const LoopAnalyses& analyses;
  const Inputs& inputs;
  std::map<Line, Vectorised> vectorised;
  VectorFlags vectors;
  /// Found at the first size that reaches each loop.
  std::map<const llvm::Loop*, Dependence> dependences;
};

/// Counts what the function does under `bindings`, from samples of its iterations.
[[nodiscard]] FunctionTree walk(Program& program, const Bindings& bindings, Facts& facts);

}  // namespace hetcast
