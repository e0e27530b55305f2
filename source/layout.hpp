#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <string>

namespace hetcast {

/// Memory that the function's caller provides, as far as the compiler describes it.
struct Object {
  std::string name;
  const llvm::DIType* type = nullptr;
  /// What the code takes it for. Fortran's derived types and descriptors are known only so.
  llvm::StructType* structure = nullptr;
};

/// What lies at some place in an object.
struct Field {
  enum class Role { plain, vector_end, lower_bound, extent, stride, element_size, rank };
  /// As the source would name it. For a container's own fields, the container's name.
  std::string name;
  Role role = Role::plain;
  /// What a pointer points to.
  const llvm::DIType* target = nullptr;
  /// Of a Fortran descriptor: which dimension, from 0, of how many; and where the descriptor
  /// starts.
  unsigned dimension = 0;
  unsigned rank = 0;
  std::int64_t start = 0;
};

[[nodiscard]] Field field_at(const llvm::Module& module, const Object& object, std::int64_t offset);

/// Without its typedefs and qualifiers.
[[nodiscard]] const llvm::DIType* underlying(const llvm::DIType* type);

}  // namespace hetcast
