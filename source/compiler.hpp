#pragma once

#include <llvm/IR/Module.h>

#include <memory>

#include "source/passes.hpp"
#include "source/request.hpp"

namespace hetcast {

struct Compiled {
  /// Null if the compiler failed.
  std::unique_ptr<llvm::Module> module;
  std::string diagnostics;
  /// 1 to 3.
  int optimisation = 3;
  VectorFlags vectors;
  std::vector<std::string> assumptions;
  /// The files that were given, and the user's headers that they include.
  std::vector<std::string> files;
};

/// The unoptimised IR of all the files, with debug information. `macros` are "NAME=value". With
/// `keep_unused`, static and inline functions that nothing calls are there too.
[[nodiscard]] Compiled compile(llvm::LLVMContext& context, const SourceOptions& options,
                               const std::vector<std::string>& macros, bool keep_unused);

/// Whether any of the files has `name` as a word.
[[nodiscard]] bool mentions(const Compiled& compiled, const std::string& name);

[[nodiscard]] bool is_fortran(const std::string& file);

}  // namespace hetcast
