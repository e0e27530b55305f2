#include "source/constraints.hpp"

#include <isl/options.h>
#include <isl/set.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>

#include "model/text.hpp"

namespace hetcast {

using llvm::SCEV;

Constraints::Constraints(const llvm::Loop& loop, Iterations iterations,
                         const LoopAnalyses& analyses, Evaluator& evaluator)
    : loop_(loop),
      iterations_(iterations),
      analyses_(analyses),
      evolution_(analyses.evolution),
      evaluator_(evaluator) {
  if (iterations == Iterations::two)
    require(fmt::format("{} != {}", index(loop, 'a'), index(loop, 'b')));
}

bool Constraints::bound(const llvm::Instruction& instruction, char side) {
  bool exact = true;
  for (const llvm::Loop* loop = analyses_.loops.getLoopFor(instruction.getParent());
       loop != nullptr; loop = loop->getParentLoop()) {
    clauses_.push_back(index(*loop, side) + " >= 0");
    const SCEV* count = evolution_.getSymbolicMaxBackedgeTakenCount(loop);
    const Text last = llvm::isa<llvm::SCEVCouldNotCompute>(count)
                          ? std::nullopt
                          : text_in(*loop->getHeader(), count, side);
    const llvm::BasicBlock* exit = loop->getExitingBlock();
    const bool after_test = exit == loop->getHeader() && instruction.getParent() != exit;
    if (last)
      clauses_.push_back(
          fmt::format("{} {} {}", index(*loop, side), after_test ? "<" : "<=", *last));
    if (!loop->contains(&loop_))
      exact &= last && count == evolution_.getBackedgeTakenCount(loop) &&
               (exit == loop->getHeader() || exit == loop->getLoopLatch());
  }
  return exact;
}

bool Constraints::touch_byte(const MemoryAccess& access, char side) {
  const llvm::BasicBlock& block = *access.instruction->getParent();
  const Text first =
      text_in(block, evolution_.removePointerBase(address_of(access, analyses_)), side);
  const Text size = text_in(block, evolution_.getSCEV(access.size), side);
  if (!first || !size) return false;
  require(fmt::format("{0} <= {1} < {0} + {2}", *first, *variables_.insert("byte").first, *size));
  return true;
}

void Constraints::exclude(const std::function<bool()>& describe) {
  const std::set<std::string> before = variables_;
  std::vector<std::string> kept = std::exchange(clauses_, {});
  const bool described = describe();
  std::vector<std::string> own;
  std::erase_if(variables_, [&](const std::string& name) {
    const bool is_own = !before.contains(name) && (name[0] == 'a' || name[0] == 'q');
    if (is_own) own.push_back(name);
    return is_own;
  });
  const std::string some = own.empty() ? "" : fmt::format("exists {} : ", join(own, ", "));
  if (described) kept.push_back(fmt::format("not ({}{})", some, join(clauses_, " and ")));
  clauses_ = std::move(kept);
}

bool Constraints::is_common(const SCEV* value) const {
  const auto stays_in = [&](const llvm::Loop* loop) {
    return evolution_.isLoopInvariant(value, loop);
  };
  return iterations_ == Iterations::two ? stays_in(&loop_) : llvm::all_of(loop_, stays_in);
}

Constraints::Text Constraints::text_in(const llvm::BasicBlock& block, const SCEV* value,
                                       char side) {
  // The index of a loop that has ended has no variable here.
  const bool ended = llvm::SCEVExprContains(value, [&](const SCEV* part) {
    const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(part);
    return recurrence != nullptr && !recurrence->getLoop()->contains(&block);
  });
  return ended ? std::nullopt : text(value, side);
}

void Constraints::guard(const llvm::Instruction& instruction, char side) {
  const llvm::BasicBlock* block = instruction.getParent();
  for (const auto* above = analyses_.dominators.getNode(block)->getIDom();
       above != nullptr && loop_.contains(above->getBlock()); above = above->getIDom()) {
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(above->getBlock()->getTerminator());
    auto* test = branch != nullptr && branch->isConditional()
                     ? llvm::dyn_cast<llvm::ICmpInst>(branch->getCondition())
                     : nullptr;
    for (unsigned way = 0; test != nullptr && way < 2; ++way) {
      if (analyses_.dominators.dominates({above->getBlock(), branch->getSuccessor(way)}, block))
        follow(*test, way == 0, *block, side);
    }
  }
}

bool Constraints::intersect(const SCEV* a, const SCEV* a_size, const SCEV* b, const SCEV* b_size) {
  const std::array parts{text(evolution_.removePointerBase(a), 'a'), text(a_size, 'a'),
                         text(evolution_.removePointerBase(b), 'b'), text(b_size, 'b')};
  if (std::ranges::contains(parts, Text())) return false;
  const auto part = [&](std::size_t i) { return parts.at(i).value_or(""); };
  clauses_.push_back(
      fmt::format("{0} < {2} + {3} and {2} < {0} + {1}", part(0), part(1), part(2), part(3)));
  return true;
}

bool Constraints::solvable() const {
  const std::string set =
      fmt::format("{{ [{}] : {} }}", join(std::vector(variables_.begin(), variables_.end()), ", "),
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

void Constraints::follow(llvm::ICmpInst& test, bool holds, const llvm::BasicBlock& block,
                         char side) {
  using llvm::CmpInst;
  static const std::map<CmpInst::Predicate, std::string_view> symbols{
      {CmpInst::ICMP_EQ, "="},   {CmpInst::ICMP_NE, "!="}, {CmpInst::ICMP_SLT, "<"},
      {CmpInst::ICMP_SLE, "<="}, {CmpInst::ICMP_SGT, ">"}, {CmpInst::ICMP_SGE, ">="}};
  const auto symbol = symbols.find(holds ? test.getPredicate() : test.getInversePredicate());
  const llvm::Type* type = test.getOperand(0)->getType();
  if (symbol == symbols.end() || (!type->isIntegerTy(32) && !type->isIntegerTy(64))) return;
  const Text left = text_in(block, evolution_.getSCEV(test.getOperand(0)), side);
  const Text right = text_in(block, evolution_.getSCEV(test.getOperand(1)), side);
  if (left && right) clauses_.push_back(fmt::format("{} {} {}", *left, symbol->second, *right));
}

std::string Constraints::index(const llvm::Loop& loop, char side) {
  const bool common = !loop_.contains(&loop) || (&loop == &loop_ && iterations_ == Iterations::one);
  return *variables_.insert(fmt::format("{}{}", common ? 'o' : side, loop.getLoopDepth())).first;
}

std::optional<Whole> Constraints::constant(const SCEV* value) {
  const bool varies = llvm::SCEVExprContains(value, [&](const SCEV* part) {
    const auto* opaque = llvm::dyn_cast<llvm::SCEVUnknown>(part);
    const auto* source =
        opaque != nullptr ? llvm::dyn_cast<llvm::Instruction>(opaque->getValue()) : nullptr;
    return llvm::isa<llvm::SCEVAddRecExpr>(part) ||
           (source != nullptr && analyses_.loops.getLoopFor(source->getParent()) != nullptr);
  });
  return varies ? std::nullopt : evaluator_.value(value, {});
}

Constraints::Text Constraints::text(const SCEV* value, char side) {
  if (const auto known = constant(value)) return fmt::format("({})", *known);
  if (Text affine = compose(value, side)) return affine;
  if (!is_common(value)) return std::nullopt;
  // Whatever it is, it is the same on both sides.
  return *variables_
              .insert(
                  fmt::format("u{}", unknowns_.try_emplace(value, unknowns_.size()).first->second))
              .first;
}

Constraints::Text Constraints::division(llvm::Value* value, char side) {
  auto* step = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (step == nullptr || !llvm::is_contained({llvm::Instruction::SRem, llvm::Instruction::SDiv,
                                              llvm::Instruction::AShr},
                                             step->getOpcode()))
    return std::nullopt;
  const Text dividend = text(evolution_.getSCEV(step->getOperand(0)), side);
  Whole divisor = constant(evolution_.getSCEV(step->getOperand(1))).value_or(0);
  // Fortran counts the trips of a loop that runs downwards by dividing by its step.
  const bool negated = divisor < 0 && step->getOpcode() == llvm::Instruction::SDiv;
  if (negated) divisor = -divisor;
  if (!dividend || divisor <= 0) return std::nullopt;
  if (step->getOpcode() == llvm::Instruction::AShr)
    return fmt::format("floor({} / {})", *dividend, Whole{1} << std::min<Whole>(divisor, 62));
  const std::string quotient = *variables_.insert(fmt::format("q{}", variables_.size())).first;
  const std::string rest = fmt::format("({} - {} * {})", *dividend, divisor, quotient);
  clauses_.push_back(fmt::format("(({0} >= 0 and 0 <= {1} < {2}) or ({0} < 0 and -{2} < {1} <= 0))",
                                 *dividend, rest, divisor));
  if (negated) return fmt::format("(-1 * {})", quotient);
  return step->getOpcode() == llvm::Instruction::SRem ? rest : quotient;
}

Constraints::Text Constraints::compose(const SCEV* value, char side) {
  if (const auto* opaque = llvm::dyn_cast<llvm::SCEVUnknown>(value))
    return division(opaque->getValue(), side);
  if (llvm::isa<llvm::SCEVVScale>(value)) return std::nullopt;
  const llvm::ArrayRef<const SCEV*> operands = value->operands();
  if (llvm::isa<llvm::SCEVZeroExtendExpr>(value) && llvm::isa<llvm::SCEVAddRecExpr>(operands[0]) &&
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
      return constant(operands[1]) > 0
                 ? Text(fmt::format("floor({} / {})", parts[0], constant(operands[1]).value_or(1)))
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

}  // namespace hetcast
