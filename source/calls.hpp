#pragma once

#include <llvm/IR/InstrTypes.h>

#include <string>

#include "model/precision.hpp"

namespace hetcast {

/// What a function without a body does.
enum class CallKind {
  mathematics,
  /// memset, memcpy and memmove.
  block_copy,
  allocation,
  /// A hint to the compiler, a release of memory, or a question to OpenMP or CUDA.
  nothing,
  barrier,
  /// Printing, and reading a clock.
  input_output,
  unknown
};

[[nodiscard]] CallKind kind_of_callee(const llvm::Function& function);
[[nodiscard]] CallKind kind_of_call(const llvm::CallBase& call);

/// As the source has it.
[[nodiscard]] std::string callee_name(const llvm::CallBase& call);

/// A select between the two values that its condition compares.
[[nodiscard]] bool picks_extremum(const llvm::Value& value);

/// The arithmetic of one instruction, or of the mathematical function that it calls.
[[nodiscard]] OperationCounts operations_of(const llvm::Instruction& instruction);

}  // namespace hetcast
