#include "source/overlap.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "source/constraints.hpp"

namespace hetcast {
namespace {

/// An object, and how many tables of pointers lie between it and the data.
using Origins = std::set<std::pair<const llvm::Value*, int>>;

bool stores_pointers_into(const llvm::Function& function, const llvm::Value* table) {
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& step) {
    return llvm::isa<llvm::StoreInst>(step) && step.getOperand(0)->getType()->isPointerTy() &&
           llvm::getUnderlyingObject(step.getOperand(1), 0) == table &&
           !llvm::isNoAliasCall(step.getOperand(0));
  });
}

/// Returns false if `pointer` could lead anywhere.
bool find_origins(const llvm::Value* pointer, int depth, Origins& origins) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
  return llvm::all_of(objects, [&](const llvm::Value* object) {
    if (llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(object)) return true;
    const auto* row = llvm::dyn_cast<llvm::LoadInst>(object);
    if (row == nullptr) origins.emplace(object, depth);
    if (row == nullptr) return llvm::isIdentifiedObject(object);
    return depth < 4 &&
           !stores_pointers_into(*row->getFunction(),
                                 llvm::getUnderlyingObject(row->getPointerOperand(), 0)) &&
           find_origins(row->getPointerOperand(), depth + 1, origins);
  });
}

/// Two pointers that an outer loop exchanges, and which start out on different objects.
bool are_swapped(const llvm::Value* a, const llvm::Value* b, const llvm::Loop& loop,
                 const llvm::LoopInfo& loops) {
  const auto* first = llvm::dyn_cast_or_null<llvm::PHINode>(a);
  const auto* second = llvm::dyn_cast_or_null<llvm::PHINode>(b);
  if (first == nullptr || second == nullptr || first->getParent() != second->getParent() ||
      loop.contains(first) || !loops.isLoopHeader(first->getParent()))
    return false;
  const llvm::Loop* outer = loops.getLoopFor(first->getParent());
  std::set<const llvm::Value*> starts;
  std::set<const llvm::Value*> rotation;
  for (const llvm::PHINode& phi : first->getParent()->phis()) {
    const auto* next =
        llvm::dyn_cast<llvm::PHINode>(phi.getIncomingValueForBlock(outer->getLoopLatch()));
    const llvm::Value* start =
        llvm::getUnderlyingObject(phi.getIncomingValueForBlock(outer->getLoopPreheader()), 0);
    if (!phi.getType()->isPointerTy()) continue;
    if (next == nullptr || next->getParent() != phi.getParent() || !rotation.insert(next).second ||
        !llvm::isIdentifiedObject(start) || !starts.insert(start).second)
      return false;
  }
  return true;
}

}  // namespace

std::vector<MemoryAccess> accesses_of(llvm::Instruction& instruction) {
  const auto bytes = [&](llvm::Type* type) {
    return llvm::ConstantInt::get(llvm::Type::getInt64Ty(type->getContext()),
                                  instruction.getDataLayout().getTypeStoreSize(type));
  };
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    return {{&instruction, llvm::getLoadStorePointerOperand(&instruction),
             bytes(llvm::getLoadStoreType(&instruction)), llvm::isa<llvm::StoreInst>(instruction)}};
  }
  if (llvm::isa<llvm::AtomicRMWInst>(instruction))
    return {{&instruction, instruction.getOperand(0), bytes(instruction.getType()), true}};
  auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction);
  if (block == nullptr) return {};
  std::vector<MemoryAccess> sides{{block, block->getRawDest(), block->getLength(), true}};
  if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(block))
    sides.push_back({block, copy->getRawSource(), block->getLength(), false});
  return sides;
}

const llvm::SCEV* address_of(const MemoryAccess& access, const LoopAnalyses& analyses) {
  return analyses.evolution.getSCEVAtScope(
      access.pointer, analyses.loops.getLoopFor(access.instruction->getParent()));
}

llvm::Value* root_of(const MemoryAccess& access, const LoopAnalyses& analyses) {
  const auto* root = llvm::dyn_cast<llvm::SCEVUnknown>(
      analyses.evolution.getPointerBase(address_of(access, analyses)));
  return root != nullptr ? root->getValue() : nullptr;
}

Overlap overlap_across(const llvm::Loop& loop, const MemoryAccess& a, const MemoryAccess& b,
                       const LoopAnalyses& analyses, Evaluator& evaluator) {
  llvm::ScalarEvolution& evolution = analyses.evolution;
  Origins ours;
  Origins theirs;
  const bool known = find_origins(a.pointer, 0, ours) && find_origins(b.pointer, 0, theirs);
  if (known &&
      std::ranges::none_of(ours, [&](const auto& origin) { return theirs.contains(origin); }))
    return Overlap::never;

  Constraints constraints(loop, Constraints::Iterations::two, analyses, evaluator);
  bool exact = true;
  // From the data up through any tables of row pointers, each level must meet.
  for (MemoryAccess first = a, second = b;;) {
    llvm::Value* one = root_of(first, analyses);
    llvm::Value* other = root_of(second, analyses);
    const bool same = one != nullptr && one == other && loop.isLoopInvariant(one);
    const bool rows = known && llvm::isa_and_nonnull<llvm::LoadInst>(one) &&
                      llvm::isa_and_nonnull<llvm::LoadInst>(other);
    if (!same && !rows)
      return one != other && are_swapped(one, other, loop, analyses.loops) ? Overlap::never
                                                                           : Overlap::possible;
    exact &= constraints.intersect(address_of(first, analyses), evolution.getSCEV(first.size),
                                   address_of(second, analyses), evolution.getSCEV(second.size));
    if (same) break;
    first = accesses_of(*llvm::cast<llvm::LoadInst>(one))[0];
    second = accesses_of(*llvm::cast<llvm::LoadInst>(other))[0];
  }
  exact &= !constraints.has_unknowns();
  constraints.bound(*a.instruction, 'a');
  constraints.bound(*b.instruction, 'b');
  if (!constraints.solvable()) return Overlap::never;
  constraints.guard(*a.instruction, 'a');
  constraints.guard(*b.instruction, 'b');
  if (!constraints.solvable()) return Overlap::never;
  return exact ? Overlap::proved : Overlap::possible;
}

}  // namespace hetcast
