#pragma once

#include <llvm/IR/Module.h>

#include <string>

namespace hetcast {

/// The function that the user named, or null. Refuses a name that several functions have.
[[nodiscard]] llvm::Function* find_function(llvm::Module& module, const std::string& name,
                                            bool any_case);

/// The names by which the module's own functions can be asked for.
[[nodiscard]] std::vector<std::string> function_names(const llvm::Module& module);

/// Removes all that `entry` does not use.
void isolate(llvm::Function& entry);

/// Inlines every call that has a body, and removes the paths that end in an abort or an exception.
void flatten(llvm::Function& entry);

/// Folds what it can, without rotating any loop, which would hide reductions.
void simplify(llvm::Function& entry);

}  // namespace hetcast
