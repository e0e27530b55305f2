#include "source/recurrences.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>
#include <map>
#include <set>

#include "source/calls.hpp"

namespace hetcast {
namespace {

using llvm::Instruction;

/// How the user of `running` folds other values into it, if it does no more than that.
std::optional<Combiner> combiner_of(const llvm::Use& running) {
  const auto* user = llvm::cast<Instruction>(running.getUser());
  const unsigned position = running.getOperandNo();
  switch (user->getOpcode()) {
    case Instruction::Add:
    case Instruction::FAdd:
      return Combiner::sum;
    case Instruction::Sub:
    case Instruction::FSub:
      return position == 0 ? std::optional(Combiner::sum) : std::nullopt;
    case Instruction::Mul:
    case Instruction::FMul:
      return Combiner::product;
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
      return Combiner::bits;
    case Instruction::Select:
      return position > 0 && picks_extremum(*user) ? std::optional(Combiner::extremum)
                                                   : std::nullopt;
    default:
      break;
  }
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
  if (call == nullptr) return std::nullopt;
  const llvm::Intrinsic::ID id = call->getIntrinsicID();
  if (id == llvm::Intrinsic::fmuladd || id == llvm::Intrinsic::fma)
    return position == 2 ? std::optional(Combiner::sum) : std::nullopt;
  const bool extremum = llvm::isa<llvm::MinMaxIntrinsic>(call) || id == llvm::Intrinsic::minnum ||
                        id == llvm::Intrinsic::maxnum;
  return extremum ? std::optional(Combiner::extremum) : std::nullopt;
}

/// A comparison that only picks an extremum, and perhaps notes where that was.
bool serves_extremum(const llvm::User& comparison) {
  const auto only_carried = [](const llvm::User* user) {
    return llvm::isa<llvm::SelectInst>(user) &&
           llvm::all_of(user->users(), llvm::IsaPred<llvm::PHINode>);
  };
  return llvm::isa<llvm::CmpInst>(comparison) &&
         llvm::any_of(comparison.users(),
                      [](const llvm::User* user) { return picks_extremum(*user); }) &&
         llvm::all_of(comparison.users(), [&](const llvm::User* user) {
           return picks_extremum(*user) || only_carried(user);
         });
}

/// Distinguishes sums from products, minima from maxima, and one bit operation from another.
unsigned variety_of(const Instruction& step, Combiner combiner) {
  if (combiner == Combiner::bits) return step.getOpcode();
  if (combiner != Combiner::extremum) return static_cast<unsigned>(combiner);
  if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&step))
    return 1000 + call->getIntrinsicID();
  const auto* comparison = llvm::cast<llvm::CmpInst>(step.getOperand(0));
  return 100 + llvm::CmpInst::getStrictPredicate(comparison->getOperand(0) == step.getOperand(1)
                                                     ? comparison->getPredicate()
                                                     : comparison->getSwappedPredicate());
}

/// A merge must not reset a running value, and arithmetic must take it in once. `inputs` counts the
/// operands of `step` that hold it.
bool keeps_running(const Instruction& step, std::ptrdiff_t inputs) {
  if (llvm::isa<llvm::PHINode>(step)) return inputs == step.getNumOperands();
  if (!llvm::isa<llvm::SelectInst>(step) || picks_extremum(step)) return inputs == 1;
  // Nor may it depend on a running extremum, as a count of new records does.
  const auto* condition = llvm::dyn_cast<Instruction>(step.getOperand(0));
  return inputs == 2 && (condition == nullptr || !serves_extremum(*condition));
}

}  // namespace

bool is_reduction(const llvm::PHINode& carried, const llvm::Loop& loop,
                  llvm::ScalarEvolution& evolution) {
  std::vector<const Instruction*> running{&carried};
  std::set<unsigned> varieties;
  for (std::size_t next = 0; next < running.size(); ++next) {
    for (const llvm::Use& use : running[next]->uses()) {
      const auto* user = llvm::cast<Instruction>(use.getUser());
      // Storing each partial result in the same place leaves only the last.
      const bool kept = llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 0 &&
                        evolution.isLoopInvariant(evolution.getSCEV(user->getOperand(1)), &loop);
      if (!loop.contains(user) || kept || serves_extremum(*user)) continue;
      const bool passes_on = llvm::isa<llvm::PHINode, llvm::FPExtInst, llvm::FPTruncInst>(user) ||
                             (llvm::isa<llvm::SelectInst>(user) && use.getOperandNo() > 0);
      const std::optional<Combiner> combiner = combiner_of(use);
      if (!combiner && !passes_on) return false;
      if (combiner) varieties.insert(variety_of(*user, *combiner));
      if (user != &carried && user->getParent() == loop.getHeader() &&
          llvm::isa<llvm::PHINode>(user))
        return false;
      if (!std::ranges::contains(running, user)) running.push_back(user);
    }
  }
  // Without arithmetic, it only keeps the last value of some iteration.
  if (varieties.empty()) return true;
  const auto is_running = [&](const llvm::Value* value) {
    return std::ranges::contains(running, value);
  };
  return varieties.size() == 1 &&
         is_running(carried.getIncomingValueForBlock(loop.getLoopLatch())) &&
         llvm::all_of(llvm::drop_begin(running), [&](const Instruction* step) {
           return keeps_running(*step, llvm::count_if(step->operands(), is_running));
         });
}

std::vector<Update> updates_ending_in(const llvm::StoreInst& store) {
  std::vector<Update> updates;
  // Each step, with the kind of combining that all steps after it do.
  std::vector<std::pair<const llvm::Value*, std::optional<Combiner>>> steps{
      {store.getValueOperand(), std::nullopt}};
  for (std::size_t next = 0; next < steps.size() && next < 64; ++next) {
    const auto [value, after] = steps[next];
    const auto* step = llvm::dyn_cast<Instruction>(value);
    if (step == nullptr || llvm::count_if(step->users(), [](const llvm::User* user) {
                             return !user->hasOneUse() || !serves_extremum(*user);
                           }) != 1)
      continue;
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(step); load != nullptr && after)
      updates.push_back({load, *after});
    for (const llvm::Use& operand : step->operands()) {
      const std::optional<Combiner> combiner = combiner_of(operand);
      if (combiner && *combiner != Combiner::bits && (!after || after == combiner))
        steps.emplace_back(operand.get(), combiner);
    }
  }
  return updates;
}

std::optional<OperationCounts> chain_between(const llvm::Value& first, const llvm::Value& last,
                                             const llvm::Loop& loop) {
  std::map<const llvm::Value*, std::optional<OperationCounts>> known{{&first, OperationCounts{}}};
  const auto longest = [&](const auto& self,
                           const llvm::Value* value) -> std::optional<OperationCounts> {
    const auto* step = llvm::dyn_cast<Instruction>(value);
    if (!known.try_emplace(value).second || step == nullptr || !loop.contains(step))
      return known[value];
    if (llvm::isa<llvm::PHINode>(step) && step->getParent() == loop.getHeader())
      return std::nullopt;
    std::optional<OperationCounts> best;
    for (const llvm::Value* operand : step->operands()) {
      const auto path = self(self, operand);
      if (path && (!best || length_of(*path) > length_of(*best))) best = path;
    }
    if (!best) return best;
    const OperationCounts own = operations_of(*step);
    for (const Operation operation : all<Operation>()) (*best)[operation] += own[operation];
    return known[value] = best;
  };
  return longest(longest, &last);
}

}  // namespace hetcast
