#include "source/overlap.hpp"

#include <isl/options.h>
#include <isl/set.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "model/text.hpp"

namespace hetcast {
namespace {

using llvm::SCEV;
using Text = std::optional<std::string>;

/// Two iterations of one loop, as integer constraints in isl's syntax. The indices of loops outside
/// it are shared; its own and those inside belong to side a or side b.
class Constraints {
 public:
  Constraints(const llvm::Loop& loop, const LoopAnalyses& analyses, Evaluator& evaluator)
      : loop_(loop), analyses_(analyses), evolution_(analyses.evolution), evaluator_(evaluator) {
    clauses_.push_back(fmt::format("{} != {}", index(loop, 'a'), index(loop, 'b')));
  }

  /// Keeps one side within the loops around `instruction`. A bound that is not affine is left out.
  void bound(const llvm::Instruction& instruction, char side) {
    for (const llvm::Loop* loop = analyses_.loops.getLoopFor(instruction.getParent());
         loop != nullptr; loop = loop->getParentLoop()) {
      clauses_.push_back(index(*loop, side) + " >= 0");
      const SCEV* count = evolution_.getSymbolicMaxBackedgeTakenCount(loop);
      const Text last =
          llvm::isa<llvm::SCEVCouldNotCompute>(count) ? std::nullopt : text(count, side);
      const bool after_test = loop->getExitingBlock() == loop->getHeader() &&
                              instruction.getParent() != loop->getHeader();
      if (last)
        clauses_.push_back(
            fmt::format("{} {} {}", index(*loop, side), after_test ? "<" : "<=", *last));
    }
  }

  /// Keeps one side to the iterations in which the tests before `instruction` lead to it, as
  /// that of a boundary does.
  void guard(const llvm::Instruction& instruction, char side) {
    const llvm::BasicBlock* block = instruction.getParent();
    for (const auto* above = analyses_.dominators.getNode(block)->getIDom();
         above != nullptr && loop_.contains(above->getBlock()); above = above->getIDom()) {
      auto* branch = llvm::dyn_cast<llvm::BranchInst>(above->getBlock()->getTerminator());
      auto* test = branch != nullptr && branch->isConditional()
                       ? llvm::dyn_cast<llvm::ICmpInst>(branch->getCondition())
                       : nullptr;
      for (unsigned way = 0; test != nullptr && way < 2; ++way) {
        if (analyses_.dominators.dominates({above->getBlock(), branch->getSuccessor(way)}, block))
          require(*test, way == 0, *block, side);
      }
    }
  }

  /// Returns false, and adds nothing, where an address is not affine.
  bool intersect(const SCEV* a, const SCEV* a_size, const SCEV* b, const SCEV* b_size) {
    const std::array parts{text(evolution_.removePointerBase(a), 'a'), text(a_size, 'a'),
                           text(evolution_.removePointerBase(b), 'b'), text(b_size, 'b')};
    if (std::ranges::contains(parts, Text())) return false;
    const auto part = [&](std::size_t i) { return parts.at(i).value_or(""); };
    clauses_.push_back(
        fmt::format("{0} < {2} + {3} and {2} < {0} + {1}", part(0), part(1), part(2), part(3)));
    return true;
  }

  [[nodiscard]] bool has_unknowns() const { return !unknowns_.empty(); }

  [[nodiscard]] bool solvable() const {
    const std::string set = fmt::format(
        "{{ [{}] : {} }}", join(std::vector(variables_.begin(), variables_.end()), ", "),
        join(clauses_, " and "));
    // Inlined copies of a loop ask the same, and so does a test that adds no clause.
    static std::map<std::string, bool> answers;
    if (const auto known = answers.find(set); known != answers.end()) return known->second;
    static isl_ctx* const context = isl_ctx_alloc();
    isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
    isl_ctx_reset_operations(context);
    isl_ctx_set_max_operations(context, 2'000'000);
    const std::unique_ptr<isl_set, decltype(&isl_set_free)> points(
        isl_set_read_from_str(context, set.c_str()), isl_set_free);
    return answers[set] = isl_set_is_empty(points.get()) != isl_bool_true;
  }

 private:
  void require(llvm::ICmpInst& test, bool holds, const llvm::BasicBlock& block, char side) {
    using llvm::CmpInst;
    static const std::map<CmpInst::Predicate, std::string_view> symbols{
        {CmpInst::ICMP_EQ, "="},   {CmpInst::ICMP_NE, "!="}, {CmpInst::ICMP_SLT, "<"},
        {CmpInst::ICMP_SLE, "<="}, {CmpInst::ICMP_SGT, ">"}, {CmpInst::ICMP_SGE, ">="}};
    const auto symbol = symbols.find(holds ? test.getPredicate() : test.getInversePredicate());
    const llvm::Type* type = test.getOperand(0)->getType();
    if (symbol == symbols.end() || (!type->isIntegerTy(32) && !type->isIntegerTy(64))) return;
    const auto text_of = [&](unsigned operand) {
      const SCEV* value = evolution_.getSCEV(test.getOperand(operand));
      // The index of a loop that has ended has no variable here.
      const bool ended = llvm::SCEVExprContains(value, [&](const SCEV* part) {
        const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(part);
        return recurrence != nullptr && !recurrence->getLoop()->contains(&block);
      });
      return ended ? std::nullopt : text(value, side);
    };
    const Text left = text_of(0);
    const Text right = text_of(1);
    if (left && right) clauses_.push_back(fmt::format("{} {} {}", *left, symbol->second, *right));
  }

  std::string index(const llvm::Loop& loop, char side) {
    return *variables_
                .insert(
                    fmt::format("{}{}", loop_.contains(&loop) ? side : 'o', loop.getLoopDepth()))
                .first;
  }

  std::optional<Whole> constant(const SCEV* value) {
    const bool varies = llvm::SCEVExprContains(value, [&](const SCEV* part) {
      const auto* opaque = llvm::dyn_cast<llvm::SCEVUnknown>(part);
      const auto* source =
          opaque != nullptr ? llvm::dyn_cast<llvm::Instruction>(opaque->getValue()) : nullptr;
      return llvm::isa<llvm::SCEVAddRecExpr>(part) ||
             (source != nullptr && analyses_.loops.getLoopFor(source->getParent()) != nullptr);
    });
    return varies ? std::nullopt : evaluator_.value(value, {});
  }

  Text text(const SCEV* value, char side) {
    if (const auto known = constant(value)) return fmt::format("({})", *known);
    if (Text affine = compose(value, side)) return affine;
    if (!evolution_.isLoopInvariant(value, &loop_)) return std::nullopt;
    // Whatever it is, it is the same on both sides.
    return *variables_
                .insert(fmt::format("u{}",
                                    unknowns_.try_emplace(value, unknowns_.size()).first->second))
                .first;
  }

  /// A signed remainder, quotient or shift by a constant.
  Text division(llvm::Value* value, char side) {
    auto* step = llvm::dyn_cast<llvm::BinaryOperator>(value);
    if (step == nullptr || !llvm::is_contained({llvm::Instruction::SRem, llvm::Instruction::SDiv,
                                                llvm::Instruction::AShr},
                                               step->getOpcode()))
      return std::nullopt;
    const Text dividend = text(evolution_.getSCEV(step->getOperand(0)), side);
    const Whole divisor = constant(evolution_.getSCEV(step->getOperand(1))).value_or(0);
    if (!dividend || divisor <= 0) return std::nullopt;
    if (step->getOpcode() == llvm::Instruction::AShr)
      return fmt::format("floor({} / {})", *dividend, Whole{1} << std::min<Whole>(divisor, 62));
    const std::string quotient = *variables_.insert(fmt::format("q{}", variables_.size())).first;
    const std::string rest = fmt::format("({} - {} * {})", *dividend, divisor, quotient);
    clauses_.push_back(
        fmt::format("(({0} >= 0 and 0 <= {1} < {2}) or ({0} < 0 and -{2} < {1} <= 0))", *dividend,
                    rest, divisor));
    return step->getOpcode() == llvm::Instruction::SRem ? rest : quotient;
  }

  Text compose(const SCEV* value, char side) {
    if (const auto* opaque = llvm::dyn_cast<llvm::SCEVUnknown>(value))
      return division(opaque->getValue(), side);
    if (llvm::isa<llvm::SCEVVScale>(value)) return std::nullopt;
    const llvm::ArrayRef<const SCEV*> operands = value->operands();
    if (llvm::isa<llvm::SCEVZeroExtendExpr>(value) &&
        llvm::isa<llvm::SCEVAddRecExpr>(operands[0]) &&
        operands[0]->getType()->getIntegerBitWidth() < 32) {
      // This is how a remainder by a power of two is written.
      const Text counter = text(operands[0], side);
      return counter ? Text(fmt::format("({} mod {})", *counter,
                                        1 << operands[0]->getType()->getIntegerBitWidth()))
                     : std::nullopt;
    }
    if (const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(value)) {
      const Text start = text(operands[0], side);
      const auto step = constant(operands[1]);
      const bool related =
          loop_.contains(recurrence->getLoop()) || recurrence->getLoop()->contains(&loop_);
      if (!start || !step || !related || !recurrence->isAffine()) return std::nullopt;
      return fmt::format("({} + {} * {})", *start, *step, index(*recurrence->getLoop(), side));
    }
    Whole factor = 1;
    std::vector<std::string> parts;
    for (const SCEV* operand : operands) {
      const auto known = llvm::isa<llvm::SCEVMulExpr>(value) ? constant(operand) : std::nullopt;
      const Text part = text(operand, side);
      if (!part || (known && llvm::MulOverflow(factor, *known, factor) != 0)) return std::nullopt;
      if (!known) parts.push_back(*part);
    }
    switch (value->getSCEVType()) {
      case llvm::scAddExpr:
        return "(" + join(parts, " + ") + ")";
      case llvm::scMulExpr:
        return parts.size() == 1 ? Text(fmt::format("({} * {})", factor, parts[0])) : std::nullopt;
      case llvm::scSMaxExpr:
        return "max(" + join(parts, ", ") + ")";
      case llvm::scSMinExpr:
        return "min(" + join(parts, ", ") + ")";
        // Trip counts round up with this, of a difference that is never negative.
      case llvm::scUMinExpr:
        return operands[0]->isOne() ? Text("min(" + join(parts, ", ") + ")") : std::nullopt;
      case llvm::scUDivExpr:
        return constant(operands[1]) > 0 ? Text(fmt::format("floor({} / {})", parts[0],
                                                            constant(operands[1]).value_or(1)))
                                         : std::nullopt;
      default:
        break;
    }
    // A cast keeps the value, unless it is narrow enough to be a remainder.
    const bool wide = llvm::isa<llvm::SCEVCastExpr>(value) &&
                      std::min(evolution_.getTypeSizeInBits(value->getType()),
                               evolution_.getTypeSizeInBits(operands[0]->getType())) >= 32;
    return wide ? Text(parts[0]) : std::nullopt;
  }

  const llvm::Loop& loop_;
  const LoopAnalyses& analyses_;
  llvm::ScalarEvolution& evolution_;
  Evaluator& evaluator_;
  std::set<std::string> variables_;
  std::map<const SCEV*, std::size_t> unknowns_;
  std::vector<std::string> clauses_;
};

llvm::Value* root_of(const SCEV* address, llvm::ScalarEvolution& evolution) {
  const auto* root = llvm::dyn_cast<llvm::SCEVUnknown>(evolution.getPointerBase(address));
  return root != nullptr ? root->getValue() : nullptr;
}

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

Overlap overlap_across(const llvm::Loop& loop, const MemoryAccess& a, const MemoryAccess& b,
                       const LoopAnalyses& analyses, Evaluator& evaluator) {
  llvm::ScalarEvolution& evolution = analyses.evolution;
  Origins ours;
  Origins theirs;
  const bool known = find_origins(a.pointer, 0, ours) && find_origins(b.pointer, 0, theirs);
  if (known &&
      std::ranges::none_of(ours, [&](const auto& origin) { return theirs.contains(origin); }))
    return Overlap::never;

  Constraints constraints(loop, analyses, evaluator);
  bool exact = true;
  // From the data up through any tables of row pointers, each level must meet.
  for (MemoryAccess first = a, second = b;;) {
    const auto address = [&](const MemoryAccess& access) {
      return evolution.getSCEVAtScope(access.pointer,
                                      analyses.loops.getLoopFor(access.instruction->getParent()));
    };
    llvm::Value* one = root_of(address(first), evolution);
    llvm::Value* other = root_of(address(second), evolution);
    const bool same = one != nullptr && one == other && loop.isLoopInvariant(one);
    const bool rows = known && llvm::isa_and_nonnull<llvm::LoadInst>(one) &&
                      llvm::isa_and_nonnull<llvm::LoadInst>(other);
    if (!same && !rows)
      return one != other && are_swapped(one, other, loop, analyses.loops) ? Overlap::never
                                                                           : Overlap::possible;
    exact &= constraints.intersect(address(first), evolution.getSCEV(first.size), address(second),
                                   evolution.getSCEV(second.size));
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
