#pragma once

#include <llvm/IR/IRBuilder.h>

#include <map>
#include <optional>

#include "source/layout.hpp"

namespace hetcast {

/// A number that the caller decides.
struct Input {
  std::string name;
  /// For an extent of a Fortran array: the array, and which dimension, from 0.
  std::string array;
  unsigned dimension = 0;
  /// 0 for a real number.
  unsigned bits = 64;
  /// A global variable's own first value.
  std::optional<std::int64_t> initial;
};

/// Turns all that a function takes from its caller into named things. Each pointer becomes a
/// distinct global object, and each whole number that the function only reads a constant of unknown
/// value. So the code is analysed once, for any sizes.
class Inputs {
 public:
  Inputs(llvm::Function& entry, bool fortran);

  /// By the constant that stands for each.
  [[nodiscard]] const std::map<const llvm::Value*, Input>& numbers() const { return numbers_; }
  /// The names of the function's arguments, and of the objects and numbers that it reads.
  [[nodiscard]] std::vector<std::string> names() const;
  /// For an object, or else for a local array or an allocation.
  [[nodiscard]] std::string name_of(const llvm::Value* object) const;

 private:
  struct Place {
    const llvm::Value* object;
    std::int64_t offset;
    auto operator<=>(const Place&) const = default;
  };

  void bind_globals();
  void bind_host_variables(llvm::Argument& table);
  void bind_arguments();
  /// Returns whether it replaced any.
  bool bind_loads(bool pointers);
  llvm::Value* pointer_for(const Field& field, Place place, llvm::Value& original);
  llvm::Value* number_for(const Field& field, Place place, llvm::Type* type);
  llvm::Value* number(Input input, llvm::Type* type);
  llvm::Value* extent(const Field& field, unsigned dimension);
  [[nodiscard]] llvm::StructType* structure_of(const llvm::Value& pointer) const;
  void name_locals();

  llvm::Function& entry_;
  llvm::Module& module_;
  bool fortran_;
  std::map<const llvm::Value*, Object> objects_;
  std::map<Place, llvm::GlobalVariable*> targets_;
  std::map<const llvm::Value*, Input> numbers_;
  std::map<const llvm::Value*, std::string> locals_;
  std::vector<std::string> arguments_;
  llvm::IRBuilder<> builder_;
};

}  // namespace hetcast
