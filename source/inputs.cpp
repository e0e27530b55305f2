#include "source/inputs.hpp"

#include <fmt/format.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <set>

#include "source/by_value.hpp"
#include "source/entry.hpp"

namespace hetcast {
namespace {

/// Part of a swap of two containers, which are taken to be alike.
bool exchanges(const llvm::Instruction& write) {
  if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&write)) {
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(copy->getLength());
    return length != nullptr && length->getZExtValue() <= 64 &&
           llvm::isa<llvm::Constant, llvm::AllocaInst>(copy->getSource());
  }
  const auto* load = llvm::isa<llvm::StoreInst>(write)
                         ? llvm::dyn_cast<llvm::LoadInst>(write.getOperand(0))
                         : nullptr;
  return load != nullptr && llvm::isa<llvm::Constant>(load->getPointerOperand());
}

/// Where a function stores values of some kind: in each object at one offset, or anywhere.
class Stores {
 public:
  template <class Counts>
  Stores(llvm::Function& entry, const Counts& counts) {
    for (llvm::Instruction& instruction : llvm::instructions(entry)) {
      const bool plain = llvm::isa<llvm::StoreInst>(instruction);
      if (plain ? !counts(*instruction.getOperand(0))
                : !llvm::isa<llvm::MemIntrinsic, llvm::AtomicRMWInst>(instruction))
        continue;
      const llvm::Value* pointer = instruction.getOperand(plain ? 1 : 0);
      std::int64_t offset = 0;
      const llvm::Value* base =
          llvm::GetPointerBaseWithConstantOffset(pointer, offset, entry.getDataLayout());
      if (llvm::isa<llvm::GlobalVariable>(base) && exchanges(instruction)) continue;
      llvm::SmallVector<const llvm::Value*> objects;
      llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
      for (const llvm::Value* object : objects)
        places_.emplace(object, object == base && plain ? std::optional(offset) : std::nullopt);
    }
  }

  [[nodiscard]] bool reach(const llvm::Value* object, std::int64_t offset) const {
    return places_.contains({object, std::nullopt}) || places_.contains({object, offset});
  }

 private:
  std::set<std::pair<const llvm::Value*, std::optional<std::int64_t>>> places_;
};

std::uint64_t element_bytes(const llvm::DIType* type) {
  return underlying(type) != nullptr
             ? std::max<std::uint64_t>(1, underlying(type)->getSizeInBits() / 8)
             : 8;
}

}  // namespace

Inputs::Inputs(llvm::Function& entry, bool fortran)
    : entry_(entry), module_(*entry.getParent()), fortran_(fortran), builder_(entry.getContext()) {
  module_.setIsNewDbgInfoFormat(true);
  bind_globals();
  bind_arguments();
  // Every store must show its object before any number counts as only read.
  simplify(entry);
  do {
    simplify(entry);
  } while (bind_loads(true) || bind_loads(false));
  name_locals();
}

llvm::StructType* Inputs::structure_of(const llvm::Value& pointer) const {
  if (!fortran_) return nullptr;
  for (const llvm::User* user : pointer.users()) {
    const auto* member = llvm::dyn_cast<llvm::GEPOperator>(user);
    if (member != nullptr && member->getSourceElementType()->isStructTy())
      return llvm::cast<llvm::StructType>(member->getSourceElementType());
  }
  return nullptr;
}

void Inputs::bind_globals() {
  for (llvm::GlobalVariable& global : module_.globals()) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
    global.getDebugInfo(descriptions);
    const llvm::DIGlobalVariable* variable =
        descriptions.empty() ? nullptr : descriptions[0]->getVariable();
    objects_[&global] = {
        (variable != nullptr ? variable->getName() : global.getName()).str(),
        variable != nullptr ? variable->getType() : nullptr,
        fortran_ ? llvm::dyn_cast<llvm::StructType>(global.getValueType()) : nullptr};
  }
}

/// An internal procedure of Fortran reaches its host's variables through a table of their
/// addresses.
void Inputs::bind_host_variables(llvm::Argument& table) {
  std::map<std::int64_t, Field> fields;
  std::vector<std::pair<llvm::LoadInst*, std::int64_t>> loads;
  for (llvm::Instruction& instruction : llvm::instructions(entry_)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    std::int64_t offset = 0;
    if (load == nullptr || !load->getType()->isPointerTy() ||
        llvm::GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset,
                                               module_.getDataLayout()) != &table)
      continue;
    loads.emplace_back(load, offset);
    for (const llvm::DbgVariableRecord* record : llvm::findDVRDeclares(load)) {
      const llvm::DILocalVariable* variable = record->getVariable();
      if (!variable->isParameter())
        fields.try_emplace(offset,
                           Field{.name = variable->getName().str(), .target = variable->getType()});
    }
  }
  for (const auto& [load, offset] : loads) {
    const Field field =
        fields.try_emplace(offset, Field{fmt::format("host_variable{}", offset / 8 + 1)})
            .first->second;
    load->replaceAllUsesWith(pointer_for(field, {&entry_, offset}, *load));
    load->eraseFromParent();
  }
}

void Inputs::bind_arguments() {
  std::map<const llvm::Value*, Field> fields;
  for (llvm::Instruction& instruction : llvm::instructions(entry_)) {
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      const llvm::DILocalVariable* variable = record.getVariable();
      if (!variable->isParameter() || record.getDebugLoc().getInlinedAt() != nullptr ||
          record.getNumVariableLocationOps() != 1)
        continue;
      // A structure that is passed by value may arrive in pieces, or through a pointer.
      const auto piece = record.getExpression()->getFragmentInfo();
      const Object whole{variable->getName().str(), variable->getType()};
      fields.try_emplace(
          record.getVariableLocationOp(0),
          record.isDbgDeclare()
              ? Field{.name = whole.name, .target = whole.type}
              : field_at(module_, whole,
                         piece ? static_cast<std::int64_t>(piece->OffsetInBits / 8) : 0));
      arguments_.push_back(whole.name);
    }
  }
  for (llvm::Argument& argument : entry_.args()) {
    if (argument.hasNestAttr()) bind_host_variables(argument);
    const Field field =
        fields.try_emplace(&argument, Field{fmt::format("argument{}", argument.getArgNo() + 1)})
            .first->second;
    builder_.SetInsertPointPastAllocas(&entry_);
    if (argument.getType()->isPointerTy())
      argument.replaceAllUsesWith(pointer_for(field, {&argument, 0}, argument));
    if (argument.getType()->isIntegerTy() || argument.getType()->isFloatingPointTy())
      argument.replaceAllUsesWith(number({field.name}, argument.getType()));
  }
}

llvm::Value* Inputs::number(Input input, llvm::Type* type) {
  if (input.name.starts_with("this.")) input.name.erase(0, 5);
  input.bits = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
  const std::string symbol = fmt::format("input.{}.{}", input.name, input.bits);
  auto* constant = llvm::cast<llvm::GlobalVariable>(module_.getOrInsertGlobal(symbol, type));
  constant->setConstant(true);
  numbers_.try_emplace(constant, std::move(input));
  return builder_.CreateLoad(type, constant);
}

llvm::Value* Inputs::extent(const Field& field, unsigned dimension) {
  return number({field.name + (field.rank > 1 ? fmt::format(".size{}", dimension + 1) : ".size"),
                 field.name, dimension},
                builder_.getInt64Ty());
}

llvm::Value* Inputs::pointer_for(const Field& field, Place place, llvm::Value& original) {
  const bool is_end = field.role == Field::Role::vector_end;
  llvm::GlobalVariable*& target =
      targets_[{place.object, place.offset + (is_end ? field.start : 0)}];
  if (target == nullptr) {
    target = llvm::cast<llvm::GlobalVariable>(module_.getOrInsertGlobal(
        fmt::format("object.{}", targets_.size()), llvm::ArrayType::get(builder_.getInt8Ty(), 0)));
    objects_[target] = {field.name, field.target, structure_of(original)};
  }
  if (!is_end) return target;
  return builder_.CreateInBoundsGEP(
      llvm::ArrayType::get(builder_.getInt8Ty(), element_bytes(field.target)), target,
      extent(field, 0));
}

llvm::Value* Inputs::number_for(const Field& field, Place place, llvm::Type* type) {
  using Role = Field::Role;
  if (field.role == Role::extent)
    return builder_.CreateSExtOrTrunc(extent(field, field.dimension), type);
  if (field.role == Role::rank) return llvm::ConstantInt::get(type, field.rank);
  if (field.role == Role::lower_bound)
    return number(
        {.name = fmt::format("{}.lbound{}", field.name, field.dimension + 1), .initial = 1}, type);
  if (field.role == Role::stride || field.role == Role::element_size) {
    // Arrays are taken to be contiguous. Their elements are as large as the type says, if it does.
    const auto* array = llvm::dyn_cast_or_null<llvm::DICompositeType>(objects_[place.object].type);
    llvm::Value* bytes =
        builder_.getInt64(element_bytes(array != nullptr ? array->getBaseType() : nullptr));
    for (unsigned dimension = 0; dimension < field.dimension; ++dimension)
      bytes = builder_.CreateNSWMul(bytes, extent(field, dimension));
    return builder_.CreateSExtOrTrunc(bytes, type);
  }
  Input input{field.name};
  auto* global = llvm::cast<llvm::GlobalVariable>(const_cast<llvm::Value*>(place.object));
  if (global->hasInitializer()) {
    const auto* first = llvm::dyn_cast_or_null<llvm::ConstantInt>(llvm::ConstantFoldLoadFromConst(
        global->getInitializer(), type, llvm::APInt(64, static_cast<std::uint64_t>(place.offset)),
        module_.getDataLayout()));
    if (first != nullptr && !first->isZero()) input.initial = first->getSExtValue();
  }
  return number(input, type);
}

bool Inputs::bind_loads(bool pointers) {
  const Stores any(entry_, [](const llvm::Value& /*stored*/) { return true; });
  // Pointers that are only exchanged still lead to distinct arrays.
  const Stores moving(entry_, [&](const llvm::Value& stored) {
    return pointers ? llvm::isa<llvm::GEPOperator>(stored) : !stored.getType()->isFPOrFPVectorTy();
  });
  std::vector<llvm::LoadInst*> loads;
  for (llvm::Instruction& instruction : llvm::instructions(entry_)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (load == nullptr || load->getType()->isPointerTy() != pointers) continue;
    const bool compared = load->getType()->isFloatingPointTy() &&
                          llvm::any_of(load->users(), llvm::IsaPred<llvm::FCmpInst>);
    if (compared || load->getType()->isIntOrPtrTy()) loads.push_back(load);
  }
  bool changed = false;
  for (llvm::LoadInst* load : loads) {
    std::int64_t offset = 0;
    const llvm::Value* object = llvm::GetPointerBaseWithConstantOffset(
        load->getPointerOperand(), offset, module_.getDataLayout());
    if (!objects_.contains(object) ||
        (load->getType()->isFloatingPointTy() ? any : moving).reach(object, offset))
      continue;
    const Field field = field_at(module_, objects_[object], offset);
    // An integer in whose middle another member starts is a packed structure.
    const std::string second =
        field_at(module_, objects_[object], offset + load->getType()->getScalarSizeInBits() / 16)
            .name;
    if (!fortran_ && second != field.name && !second.contains('@') && load_members_apart(*load)) {
      changed = true;
      continue;
    }
    builder_.SetInsertPointPastAllocas(&entry_);
    load->replaceAllUsesWith(pointers ? pointer_for(field, {object, offset}, *load)
                                      : number_for(field, {object, offset}, load->getType()));
    load->eraseFromParent();
    changed = true;
  }
  return changed;
}

void Inputs::name_locals() {
  for (llvm::Instruction& instruction : llvm::instructions(entry_)) {
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      const llvm::StringRef name = record.getVariable()->getName();
      if (record.getNumVariableLocationOps() == 1 && !name.starts_with("_") && name != "this")
        locals_.try_emplace(record.getVariableLocationOp(0), name.str());
    }
  }
}

std::vector<std::string> Inputs::names() const {
  std::set<std::string> names(arguments_.begin(), arguments_.end());
  for (const auto& [constant, input] : numbers_) names.insert(input.name);
  for (const auto& [object, about] : objects_) {
    if (about.type != nullptr && object->getNumUses() > 0) names.insert(about.name);
  }
  for (const auto& [place, target] : targets_) names.insert(name_of(target));
  return {names.begin(), names.end()};
}

std::string Inputs::name_of(const llvm::Value* object) const {
  if (!objects_.contains(object))
    return locals_.contains(object) ? locals_.at(object) : "temporary";
  const std::string& name = objects_.at(object).name;
  return name.starts_with("this.") ? name.substr(5) : name;
}

}  // namespace hetcast
