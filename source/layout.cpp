#include "source/layout.hpp"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>

#include <optional>

namespace hetcast {
namespace {

using Role = Field::Role;

std::int64_t bytes_of(const llvm::DIType* type) {
  return type != nullptr ? static_cast<std::int64_t>(type->getSizeInBits() / 8) : 0;
}

std::optional<Field> in_type(const llvm::DIType* given, std::int64_t offset, std::string name);

std::optional<Field> in_members(const llvm::DICompositeType& type, std::int64_t offset,
                                const std::string& name) {
  for (const llvm::DINode* element : type.getElements()) {
    const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(element);
    if (member == nullptr || member->isStaticMember()) continue;
    const std::int64_t inside = offset - static_cast<std::int64_t>(member->getOffsetInBits() / 8);
    if (inside < 0 || inside >= bytes_of(underlying(member->getBaseType()))) continue;
    // The standard library's own members are no part of a name that users know.
    const llvm::StringRef part = member->getName();
    const bool hidden = part.empty() || part.starts_with("_M_");
    auto field = in_type(member->getBaseType(), inside,
                         hidden ? name : fmt::format("{}.{}", name, part.str()));
    if (!field) continue;
    if (part == "_M_finish" || part == "_M_end_of_storage") {
      field->role = Role::vector_end;
      field->start = part == "_M_finish" ? -8 : -16;
    }
    if (part == "_M_extent_value" || part == "_M_size") field->name += ".size";
    return field;
  }
  return std::nullopt;
}

std::optional<Field> in_type(const llvm::DIType* given, std::int64_t offset, std::string name) {
  const llvm::DIType* type = underlying(given);
  const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
  const bool is_array =
      composite != nullptr && composite->getTag() == llvm::dwarf::DW_TAG_array_type;
  const std::int64_t size = bytes_of(is_array ? underlying(composite->getBaseType()) : type);
  if (size > 0 && offset >= size) {
    name += fmt::format("[{}]", offset / size);
    offset %= size;
  }
  if (is_array) return in_type(composite->getBaseType(), offset, name);
  if (composite != nullptr && composite->getTag() != llvm::dwarf::DW_TAG_enumeration_type)
    return in_members(*composite, offset, name);
  if (type == nullptr || offset != 0) return std::nullopt;
  const auto* pointer = llvm::dyn_cast<llvm::DIDerivedType>(type);
  return Field{.name = name, .target = pointer != nullptr ? pointer->getBaseType() : nullptr};
}

/// Source: CFI_cdesc_t in flang's ISO_Fortran_binding.h. After 24 bytes, each dimension has its
/// lower bound, extent and stride in bytes.
Field in_descriptor(unsigned rank, std::int64_t offset, const std::string& name) {
  Field field{.name = name, .rank = rank, .start = -offset};
  if (offset == 8) field.role = Role::element_size;
  if (offset == 20) field.role = Role::rank;
  if (offset < 24) return field;
  field.dimension = static_cast<unsigned>(offset / 24 - 1);
  field.role = std::array{Role::lower_bound, Role::extent, Role::stride}.at(
      static_cast<std::size_t>(offset % 24 / 8));
  return field;
}

/// From the table of components that flang keeps for its runtime: _QMmTgrid has _QMmE.c.grid.
std::string component_name(const llvm::Module& module, const llvm::StructType& type,
                           unsigned position) {
  const auto [scope, own] =
      type.hasName() ? type.getName().rsplit('T') : std::pair<llvm::StringRef, llvm::StringRef>{};
  const llvm::GlobalVariable* table =
      module.getNamedGlobal(fmt::format("{}E.c.{}", scope.str(), own.str()));
  const llvm::Constant* entry = table != nullptr && table->hasInitializer()
                                    ? table->getInitializer()->getAggregateElement(position)
                                    : nullptr;
  for (int level = 0; entry != nullptr && level < 2; ++level)
    entry = entry->getAggregateElement(0U);
  return entry != nullptr ? entry->getName().rsplit(".n.").second.split('.').first.str()
                          : fmt::format("member{}", position + 1);
}

Field in_structure(const llvm::Module& module, llvm::Type* type, std::int64_t offset,
                   const std::string& name) {
  const llvm::DataLayout& layout = module.getDataLayout();
  if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) {
    const auto size = std::max<std::int64_t>(
        1, static_cast<std::int64_t>(layout.getTypeAllocSize(array->getElementType())));
    return in_structure(module, array->getElementType(), offset % size,
                        fmt::format("{}({})", name, offset / size + 1));
  }
  auto* structure = llvm::dyn_cast<llvm::StructType>(type);
  if (structure == nullptr || structure->getNumElements() == 0) return {name};
  if (structure->isLiteral() && structure->getNumElements() >= 7) {
    const auto* dimensions = structure->getNumElements() > 7
                                 ? llvm::dyn_cast<llvm::ArrayType>(structure->getElementType(7))
                                 : nullptr;
    return in_descriptor(
        dimensions != nullptr ? static_cast<unsigned>(dimensions->getNumElements()) : 0, offset,
        name);
  }
  const llvm::StructLayout* members = layout.getStructLayout(structure);
  const unsigned position = members->getElementContainingOffset(static_cast<std::uint64_t>(offset));
  return in_structure(module, structure->getElementType(position),
                      offset - static_cast<std::int64_t>(members->getElementOffset(position)),
                      fmt::format("{}.{}", name, component_name(module, *structure, position)));
}

}  // namespace

const llvm::DIType* underlying(const llvm::DIType* type) {
  while (const auto* derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) {
    const auto tag = derived->getTag();
    if (tag == llvm::dwarf::DW_TAG_pointer_type || tag == llvm::dwarf::DW_TAG_reference_type ||
        tag == llvm::dwarf::DW_TAG_rvalue_reference_type)
      break;
    type = derived->getBaseType();
  }
  return type;
}

Field field_at(const llvm::Module& module, const Object& object, std::int64_t offset) {
  if (offset < 0) return {fmt::format("{}@{}", object.name, offset)};
  const auto* array = llvm::dyn_cast_or_null<llvm::DICompositeType>(object.type);
  if (array != nullptr && array->getRawDataLocation() != nullptr)
    return in_descriptor(array->getElements().size(), offset, object.name);
  if (object.structure != nullptr)
    return in_structure(module, object.structure, offset, object.name);
  return in_type(object.type, offset, object.name)
      .value_or(Field{offset == 0 ? object.name : fmt::format("{}@{}", object.name, offset)});
}

}  // namespace hetcast
