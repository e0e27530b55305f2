#include "source/evaluator.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Operator.h>

#include "source/calls.hpp"

namespace hetcast {
namespace {

/// Steps of one question. It bounds the stepping through loops that have no closed form.
constexpr int step_budget = 200'000;
constexpr Whole most_stepped_trips = 200;

/// Wraps, as the hardware does. The walker refuses sizes at which that matters.
Whole combine(llvm::SCEVTypes kind, Whole a, Whole b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  switch (kind) {
    case llvm::scAddExpr:
      return static_cast<Whole>(x + y);
    case llvm::scMulExpr:
      return static_cast<Whole>(x * y);
    case llvm::scUDivExpr:
      return b == 0 ? 0 : a / b;
    case llvm::scSMaxExpr:
      return std::max(a, b);
    case llvm::scSMinExpr:
      return std::min(a, b);
    case llvm::scUMaxExpr:
      return static_cast<Whole>(std::max(x, y));
    default:
      return static_cast<Whole>(std::min(x, y));
  }
}

Whole whole_of(const llvm::APInt& number) {
  return number.getBitWidth() == 1 ? static_cast<Whole>(number.getZExtValue())
                                   : number.sextOrTrunc(64).getSExtValue();
}

}  // namespace

void Evaluator::begin(Result data) {
  data_ = data;
  budget_ = step_budget;
  unbound.clear();
  data_met.clear();
}

std::optional<Whole> Evaluator::value(llvm::Value* wanted, const Iteration& at) {
  begin(std::nullopt);
  return of(wanted, at);
}

std::optional<Whole> Evaluator::value(const llvm::SCEV* wanted, const Iteration& at) {
  begin(std::nullopt);
  return of(wanted, at);
}

Whole Evaluator::guess(llvm::Value* wanted, const Iteration& at, Whole data) {
  begin(data);
  return of(wanted, at).value_or(0);
}

std::optional<Whole> Evaluator::trips(const llvm::Loop& loop, const Iteration& around) {
  begin(std::nullopt);
  const Result count = backedges(loop, around);
  if (!count) return std::nullopt;
  // A loop that tests at its top runs its body once less than its header.
  return std::max<Whole>(0, *count + (loop.isLoopExiting(loop.getLoopLatch()) ? 1 : 0));
}

llvm::Value* Evaluator::base(llvm::Value* pointer, const Iteration& at) {
  begin(std::nullopt);
  for (int step = 0; step < 64; ++step) {
    const auto* root = llvm::dyn_cast<llvm::SCEVUnknown>(
        analyses_.evolution.getPointerBase(analyses_.evolution.getSCEV(pointer)));
    if (root == nullptr) break;
    pointer = root->getValue()->stripPointerCasts();
    auto* choice = llvm::dyn_cast<llvm::Instruction>(pointer);
    if (auto* member = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
      pointer = member->getPointerOperand();
    } else if (choice == nullptr || !llvm::isa<llvm::PHINode, llvm::SelectInst>(choice)) {
      break;
    } else if (auto* phi = llvm::dyn_cast<llvm::PHINode>(choice);
               phi != nullptr && analyses_.loops.isLoopHeader(phi->getParent())) {
      pointer = phi->getIncomingValueForBlock(
          analyses_.loops.getLoopFor(phi->getParent())->getLoopPreheader());
    } else {
      llvm::Value* taken = chosen(*choice, at);
      pointer = taken != nullptr ? taken : choice->getOperand(choice->getNumOperands() - 1);
    }
  }
  return pointer;
}

Iteration Evaluator::within(const llvm::Loop& loop, const Iteration& at, Whole index) const {
  Iteration inside{&loop, at.indices};
  inside.indices.resize(level_of(loop));
  inside.indices.push_back(index);
  return inside;
}

/// For a counter that steps until it equals its end, which no bisection would find.
Evaluator::Result Evaluator::steps_until_equal(llvm::BasicBlock& exit, const llvm::Loop& loop,
                                               const Iteration& at) {
  auto* until = llvm::dyn_cast<llvm::ICmpInst>(exit.getTerminator()->getOperand(0));
  if (until == nullptr || !until->isEquality()) return std::nullopt;
  std::vector<Whole> gaps;
  for (const Whole index : {0, 1, 2}) {
    const Result left = of(until->getOperand(0), within(loop, at, index));
    const Result right = of(until->getOperand(1), within(loop, at, index));
    if (!left || !right) return std::nullopt;
    gaps.push_back(*left - *right);
  }
  const Whole step = gaps[0] - gaps[1];
  return step != 0 && step == gaps[1] - gaps[2] ? Result(gaps[0] / step) : std::nullopt;
}

Evaluator::Result Evaluator::backedges(const llvm::Loop& loop, const Iteration& at) {
  const llvm::SCEV* count = analyses_.evolution.getBackedgeTakenCount(&loop);
  if (!llvm::isa<llvm::SCEVCouldNotCompute>(count)) return of(count, at);
  llvm::SmallVector<llvm::BasicBlock*> exits;
  loop.getExitingBlocks(exits);
  if (const Result steps =
          exits.size() == 1 ? steps_until_equal(*exits[0], loop, at) : std::nullopt)
    return steps;
  const auto leaves = [&](Whole index) -> std::optional<bool> {
    for (llvm::BasicBlock* block : exits) {
      auto* branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
      const bool always_tested = branch != nullptr && analyses_.loops.getLoopFor(block) == &loop &&
                                 analyses_.dominators.dominates(block, loop.getLoopLatch());
      const Result holds =
          always_tested ? of(branch->getCondition(), within(loop, at, index)) : std::nullopt;
      if (!holds) return std::nullopt;
      if (!loop.contains(branch->getSuccessor(*holds != 0 ? 0 : 1))) return true;
    }
    return false;
  };
  // Step through a short loop. A long one keeps its direction, so its end can be bisected.
  Whole inside = -1;
  Whole beyond = 0;
  for (;; inside = beyond, beyond = beyond < 32 ? beyond + 1 : 2 * beyond) {
    const std::optional<bool> left = beyond < Whole{1} << 50 ? leaves(beyond) : std::nullopt;
    if (!left) return std::nullopt;
    if (*left) break;
  }
  while (beyond - inside > 1) {
    const Whole middle = (inside + beyond) / 2;
    (leaves(middle).value_or(true) ? beyond : inside) = middle;
  }
  return beyond;
}

Evaluator::Result Evaluator::index_of(const llvm::Loop& loop, const Iteration& at) {
  return loop.contains(at.loop) ? at.indices[level_of(loop)] : backedges(loop, at);
}

Evaluator::Result Evaluator::from_data(llvm::Value* source) {
  if (!std::ranges::contains(data_met, source)) data_met.push_back(source);
  return data_;
}

Evaluator::Result Evaluator::of(llvm::Value* wanted, const Iteration& at) {
  if (!wanted->getType()->isIntOrPtrTy()) return from_data(wanted);
  // Scalar evolution writes logic on single bits as arithmetic.
  if (wanted->getType()->isIntegerTy(1)) return of_opaque(wanted, at);
  return of(analyses_.evolution.getSCEV(wanted), at);
}

Evaluator::Result Evaluator::of(const llvm::SCEV* wanted, const Iteration& at) {
  if (--budget_ < 0) return std::nullopt;
  if (const auto* constant = llvm::dyn_cast<llvm::SCEVConstant>(wanted))
    return whole_of(constant->getAPInt());
  if (const auto* opaque = llvm::dyn_cast<llvm::SCEVUnknown>(wanted))
    return of_opaque(opaque->getValue(), at);
  if (const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(wanted))
    return of_recurrence(*recurrence, at);
  if (llvm::isa<llvm::SCEVVScale>(wanted)) return std::nullopt;
  Result result = of(wanted->operands().front(), at);
  for (const llvm::SCEV* operand : wanted->operands().drop_front()) {
    // Go on after a gap, to meet every unbound input.
    const Result next = of(operand, at);
    result = result && next ? Result(combine(wanted->getSCEVType(), *result, *next)) : std::nullopt;
  }
  if (result && llvm::isa<llvm::SCEVZeroExtendExpr>(wanted)) {
    if (const unsigned bits = wanted->operands().front()->getType()->getIntegerBitWidth();
        bits < 32)
      return *result & ((Whole{1} << bits) - 1);
  }
  return result;
}

Evaluator::Result Evaluator::of_recurrence(const llvm::SCEVAddRecExpr& recurrence,
                                           const Iteration& at) {
  const Result index = index_of(*recurrence.getLoop(), at);
  Result sum = index ? Result(0) : std::nullopt;
  Whole binomial = 1;
  Whole order = 0;
  for (const llvm::SCEV* operand : recurrence.operands()) {
    const Result term = of(operand, at);
    sum = sum && term
              ? Result(combine(llvm::scAddExpr, *sum, combine(llvm::scMulExpr, *term, binomial)))
              : std::nullopt;
    binomial = combine(llvm::scMulExpr, binomial, index.value_or(0) - order) / (order + 1);
    ++order;
  }
  return sum;
}

Evaluator::Result Evaluator::of_opaque(llvm::Value* wanted, const Iteration& at) {
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(wanted))
    return whole_of(constant->getValue());
  if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(wanted))
    return of(cast->getPointerOperand(), at);
  auto* instruction = llvm::dyn_cast<llvm::Instruction>(wanted);
  if (instruction == nullptr) return 0;
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(wanted);
      load != nullptr && bindings_.inputs.contains(load->getPointerOperand())) {
    const Result given = bindings_.inputs.at(load->getPointerOperand());
    if (!given) unbound.insert(load->getPointerOperand());
    return given;
  }
  const llvm::Loop* loop = analyses_.loops.getLoopFor(instruction->getParent());
  if (auto* phi = llvm::dyn_cast<llvm::PHINode>(wanted);
      phi != nullptr && loop != nullptr && loop->getHeader() == phi->getParent())
    return of_carried(*phi, *loop, at);
  if (llvm::isa<llvm::PHINode, llvm::SelectInst>(wanted)) {
    llvm::Value* taken = chosen(*instruction, at);
    if (taken != nullptr) return of(taken, at);
    if (wanted->getType()->isPointerTy()) return 0;
    if (!data_) return from_data(wanted);
    // Data choose among a few neighbours, as in an upwind scheme, or whether a counter advances.
    Result largest;
    for (llvm::Value* choice :
         llvm::drop_begin(instruction->operands(), llvm::isa<llvm::SelectInst>(wanted) ? 1 : 0))
      largest = std::max(largest, of(choice, at));
    return largest;
  }
  if (wanted->getType()->isPointerTy()) {
    // A row that a loaded pointer leads to starts at 0 like any array, but only in a guess.
    return !llvm::isa<llvm::LoadInst>(wanted) || from_data(wanted) ? Result(0) : std::nullopt;
  }
  if (auto* call = llvm::dyn_cast<llvm::CallBase>(wanted)) return of_call(*call, at);
  return of_instruction(*instruction, at);
}

Evaluator::Result Evaluator::of_instruction(llvm::Instruction& instruction, const Iteration& at) {
  if (auto* test = llvm::dyn_cast<llvm::FCmpInst>(&instruction)) return of_real_test(*test);
  if (!llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::TruncInst, llvm::ZExtInst,
                 llvm::SExtInst, llvm::FreezeInst>(instruction))
    return from_data(&instruction);
  auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  if (comparison != nullptr && comparison->getOperand(0)->getType()->isPointerTy()) {
    // Allocations succeed, and distinct arrays differ.
    const auto root = [&](unsigned side) {
      return analyses_.evolution.getPointerBase(
          analyses_.evolution.getSCEV(comparison->getOperand(side)));
    };
    const auto* left = llvm::dyn_cast<llvm::SCEVUnknown>(root(0));
    if (left != nullptr && llvm::isa<llvm::PHINode, llvm::LoadInst>(left->getValue()) &&
        analyses_.loops.getLoopFor(comparison->getParent()) != nullptr)
      return from_data(&instruction);
    if (root(0) != root(1)) return comparison->getPredicate() == llvm::CmpInst::ICMP_NE ? 1 : 0;
  }
  llvm::SmallVector<llvm::Constant*, 2> operands;
  for (llvm::Value* operand : instruction.operands()) {
    llvm::Type* type = operand->getType()->isPointerTy()
                           ? llvm::Type::getInt64Ty(operand->getContext())
                           : operand->getType();
    if (const Result known = of(operand, at))
      operands.push_back(llvm::ConstantInt::getSigned(type, *known));
  }
  if (operands.size() < instruction.getNumOperands()) return std::nullopt;
  const llvm::DataLayout& layout = instruction.getDataLayout();
  const auto* result = llvm::dyn_cast_or_null<llvm::ConstantInt>(
      comparison != nullptr ? llvm::ConstantFoldCompareInstOperands(
                                  comparison->getPredicate(), operands[0], operands[1], layout)
                            : llvm::ConstantFoldInstOperands(&instruction, operands, layout));
  return result != nullptr ? whole_of(result->getValue()) : 0;
}

Evaluator::Result Evaluator::of_real_test(llvm::FCmpInst& test) {
  const auto known = [&](llvm::Value* side) -> std::optional<double> {
    if (const auto* constant = llvm::dyn_cast<llvm::ConstantFP>(side))
      return constant->getType()->isDoubleTy() || constant->getType()->isFloatTy()
                 ? std::optional(constant->getValue().convertToDouble())
                 : std::nullopt;
    const auto given = bindings_.reals.find(llvm::getLoadStorePointerOperand(side));
    return given != bindings_.reals.end() ? std::optional(given->second) : std::nullopt;
  };
  // The data hold no NaN.
  if (test.getPredicate() == llvm::CmpInst::FCMP_UNO ||
      test.getPredicate() == llvm::CmpInst::FCMP_ORD)
    return test.getPredicate() == llvm::CmpInst::FCMP_ORD ? 1 : 0;
  const auto left = known(test.getOperand(0));
  const auto right = known(test.getOperand(1));
  if (!left || !right) return from_data(&test);
  return llvm::FCmpInst::compare(llvm::APFloat(*left), llvm::APFloat(*right), test.getPredicate())
             ? 1
             : 0;
}

Evaluator::Result Evaluator::of_call(llvm::CallBase& call, const Iteration& at) {
  const llvm::StringRef name = call.getCalledOperand()->getName();
  if (name.starts_with("omp_get_") && kind_of_call(call) == CallKind::nothing)
    return name == "omp_get_thread_num" ? 0 : 1;
  if (name.starts_with("llvm.abs")) {
    const Result operand = of(call.getArgOperand(0), at);
    return operand ? Result(std::abs(*operand)) : std::nullopt;
  }
  if (!name.starts_with("llvm.nvvm.read.ptx.sreg.") || bindings_.launch.empty())
    return from_data(&call);
  if (name.ends_with("warpsize")) return 32;
  const std::size_t axis =
      (name.contains("ctaid") ? 0U : 3U) + static_cast<std::size_t>('z' - name.back()) % 3;
  return name.contains(".nctaid") || name.contains(".ntid") ? bindings_.launch[axis]
                                                            : at.indices[axis];
}

Evaluator::Result Evaluator::of_carried(llvm::PHINode& phi, const llvm::Loop& loop,
                                        const Iteration& at) {
  const Result index = index_of(loop, at);
  llvm::Value* next = phi.getIncomingValueForBlock(loop.getLoopLatch());
  const Result first = of(phi.getIncomingValueForBlock(loop.getLoopPreheader()), at);
  if (!index || !first) return from_data(&phi);
  if (*index == 0) return first;
  const std::size_t met = data_met.size();
  const Result second = of(next, within(loop, at, 0));
  if (data_met.size() > met || !second) return from_data(&phi);
  if (*index <= most_stepped_trips) return of(next, within(loop, at, *index - 1));
  // Too far to step, so a guess goes on as it began.
  return data_ ? *first + *index * (*second - *first) : from_data(&phi);
}

llvm::Value* Evaluator::chosen(llvm::Instruction& choice, const Iteration& at) {
  const Result data = std::exchange(data_, std::nullopt);
  const std::size_t met = data_met.size();
  llvm::Value* taken = nullptr;
  if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&choice)) {
    // Follow the branches from the last block that every path to the phi passes.
    llvm::BasicBlock* block = analyses_.dominators.getNode(phi->getParent())->getIDom()->getBlock();
    while (block != nullptr && taken == nullptr && --budget_ > 0) {
      auto* branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator());
      const llvm::Loop* loop = analyses_.loops.getLoopFor(block);
      llvm::BasicBlock* next = nullptr;
      if (loop != nullptr && !loop->contains(phi)) {
        next = loop->getUniqueExitBlock();
        block = loop->getExitingBlock();
      } else if (branch != nullptr) {
        const Result holds = branch->isConditional() ? of(branch->getCondition(), at) : 1;
        if (holds) next = branch->getSuccessor(*holds != 0 ? 0 : 1);
      }
      if (next == phi->getParent() && block != nullptr)
        taken = phi->getIncomingValueForBlock(block);
      block = next;
    }
  } else if (const Result holds = of(choice.getOperand(0), at)) {
    taken = choice.getOperand(*holds != 0 ? 1 : 2);
  }
  data_met.resize(met);
  data_ = data;
  return taken;
}

}  // namespace hetcast
