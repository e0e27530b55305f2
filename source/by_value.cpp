#include "source/by_value.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "source/layout.hpp"

namespace hetcast {
namespace {

/// The prologue unpacks the registers into `place`, and declares it only then.
void remove_unpacking(const llvm::AllocaInst& place, llvm::Instruction& declared_at) {
  llvm::BasicBlock& block = *declared_at.getParent();
  for (llvm::Instruction& step :
       llvm::make_early_inc_range(llvm::make_range(block.begin(), declared_at.getIterator()))) {
    const bool store = llvm::isa<llvm::StoreInst>(step);
    if ((store || llvm::isa<llvm::MemCpyInst>(step)) &&
        llvm::getUnderlyingObject(step.getOperand(store ? 1 : 0)) == &place)
      step.eraseFromParent();
  }
}

}  // namespace

void fill_structures_by_name(llvm::Function& entry) {
  llvm::Module& module = *entry.getParent();
  module.setIsNewDbgInfoFormat(true);
  for (llvm::Instruction& step : entry.getEntryBlock()) {
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(step.getDbgRecordRange())) {
      const llvm::DILocalVariable* variable = record.getVariable();
      auto* place = llvm::dyn_cast_or_null<llvm::AllocaInst>(record.getVariableLocationOp(0));
      if (place == nullptr || !variable->isParameter() ||
          !place->getAllocatedType()->isStructTy() ||
          !llvm::isa_and_nonnull<llvm::DICompositeType>(underlying(variable->getType())))
        continue;
      remove_unpacking(*place, step);
      auto* global = llvm::cast<llvm::GlobalVariable>(module.getOrInsertGlobal(
          "parameter." + std::to_string(variable->getArg()), place->getAllocatedType()));
      global->addDebugInfo(llvm::DIBuilder(module).createGlobalVariableExpression(
          nullptr, variable->getName(), "", variable->getFile(), variable->getLine(),
          variable->getType(), false));
      llvm::IRBuilder<>(place->getNextNode())
          .CreateMemCpy(place, {}, global, {},
                        module.getDataLayout().getTypeAllocSize(place->getAllocatedType()));
    }
  }
}

void load_pointers_as_such(llvm::Function& entry) {
  for (llvm::Instruction& step : llvm::instructions(entry)) {
    auto* load = llvm::isa<llvm::IntToPtrInst>(step)
                     ? llvm::dyn_cast<llvm::LoadInst>(step.getOperand(0))
                     : nullptr;
    if (load != nullptr)
      step.replaceAllUsesWith(
          llvm::IRBuilder<>(load).CreateLoad(step.getType(), load->getPointerOperand()));
  }
}

bool load_members_apart(llvm::LoadInst& packed) {
  namespace match = llvm::PatternMatch;
  llvm::IRBuilder<> builder(&packed);
  bool any = false;
  for (llvm::Instruction& cut : llvm::instructions(*packed.getFunction())) {
    std::uint64_t shift = 0;
    const auto whole = match::m_Specific(&packed);
    if (cut.use_empty() ||
        !match::match(&cut, match::m_Trunc(match::m_CombineOr(
                                whole, match::m_LShr(whole, match::m_ConstantInt(shift))))))
      continue;
    cut.replaceAllUsesWith(builder.CreateLoad(
        cut.getType(),
        builder.CreateConstGEP1_64(builder.getInt8Ty(), packed.getPointerOperand(), shift / 8)));
    any = true;
  }
  return any;
}

}  // namespace hetcast
