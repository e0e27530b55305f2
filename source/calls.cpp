#include "source/calls.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>

#include <algorithm>

#include "model/text.hpp"

namespace hetcast {
namespace {

struct MathFunction {
  std::string_view names;
  std::vector<Operation> operations;
};

/// Functions that calibration does not time count as those that libraries build them from.
const std::vector<MathFunction>& math_functions() {
  using enum Operation;
  static const std::vector<MathFunction> table{
      {"fma fmuladd", {fma}},
      {"sqrt rsqrt", {sqrt}},
      {"exp exp2 exp10 expm1 erf erfc", {exp}},
      {"log log2 log10 log1p", {log}},
      {"sin cos atan asin acos", {sin}},
      {"pow cbrt tgamma lgamma", {exp, log}},
      {"cosh", {exp, divide}},
      {"tanh sinh", {exp, exp, divide}},
      {"tan", {sin, divide}},
      {"atan2", {sin, sin, divide}},
      {"hypot", {mul, fma, sqrt}},
      {"fmod remainder", {divide, fma}},
      {"powi __muldc3 __mulsc3", {mul, mul}},
      {"__divdc3 __divsc3", {divide, divide, fma, fma, fma}},
      {"cabs", {mul, fma, sqrt}},
      {"fabs abs fmin fmax minnum maxnum minimum maximum smin smax umin umax copysign floor ceil "
       "round lround trunc rint nearbyint fshl fshr ctpop",
       {integer}}};
  return table;
}

std::string plain_name(const llvm::Function& function) {
  const std::string name = llvm::demangle(function.getName());
  return name.substr(0, name.find('('));
}

const MathFunction* math_function(const llvm::Function& function) {
  const std::string full = plain_name(function);
  const std::string_view name = function.isIntrinsic() ? split(full, '.')[1] : full;
  const auto found = std::ranges::find_if(math_functions(), [&](const MathFunction& entry) {
    return std::ranges::any_of(split(entry.names, ' '), [&](std::string_view known) {
      return name == known || (name.ends_with('f') && name.substr(0, name.size() - 1) == known);
    });
  });
  return found == math_functions().end() ? nullptr : &*found;
}

bool is_one_of(const std::string& name, std::string_view names) {
  return std::ranges::contains(split(names, ' '), name);
}

/// The product that a sum takes into one fused instruction, where the code allows that.
const llvm::Instruction* fused_product(const llvm::Instruction& sum) {
  using llvm::Instruction;
  if ((sum.getOpcode() != Instruction::FAdd && sum.getOpcode() != Instruction::FSub) ||
      !sum.hasAllowContract())
    return nullptr;
  for (const llvm::Value* term : sum.operand_values()) {
    const auto* product = llvm::dyn_cast<Instruction>(term);
    if (product != nullptr && product->getOpcode() == Instruction::FMul && product->hasOneUse() &&
        product->getParent() == sum.getParent())
      return product;
  }
  return nullptr;
}

}  // namespace

CallKind kind_of_callee(const llvm::Function& function) {
  const std::string name = plain_name(function);
  if (math_function(function) != nullptr) return CallKind::mathematics;
  if (name.starts_with("llvm.mem")) return CallKind::block_copy;
  if (name.starts_with("llvm.nvvm.bar")) return CallKind::barrier;
  if (name.starts_with("operator new") || is_one_of(name, "malloc calloc aligned_alloc"))
    return CallKind::allocation;
  if (function.isIntrinsic() || name.starts_with("operator delete") ||
      is_one_of(name, "free omp_get_thread_num omp_get_num_threads omp_get_max_threads"))
    return CallKind::nothing;
  const bool prints = name.starts_with("_FortranAio") || name.contains("ostream") ||
                      name.starts_with("std::ctype") ||
                      is_one_of(name, "printf fprintf puts putchar fflush vprintf");
  return prints || is_one_of(name,
                             "clock clock_gettime gettimeofday getrusage omp_get_wtime MPI_Wtime "
                             "mpi_wtime_")
             ? CallKind::input_output
             : CallKind::unknown;
}

CallKind kind_of_call(const llvm::CallBase& call) {
  return call.getCalledFunction() != nullptr ? kind_of_callee(*call.getCalledFunction())
                                             : CallKind::unknown;
}

std::string callee_name(const llvm::CallBase& call) {
  const auto* function = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
  return function != nullptr ? plain_name(*function) : "pointer";
}

bool picks_extremum(const llvm::Value& value) {
  const auto* select = llvm::dyn_cast<llvm::SelectInst>(&value);
  const auto* comparison =
      select != nullptr ? llvm::dyn_cast<llvm::CmpInst>(select->getCondition()) : nullptr;
  return comparison != nullptr && !comparison->isEquality() &&
         std::minmax({comparison->getOperand(0), comparison->getOperand(1)}) ==
             std::minmax({select->getOperand(1), select->getOperand(2)});
}

namespace {

OperationCounts operations_of_call(const llvm::CallBase& call) {
  OperationCounts counts;
  const MathFunction* function =
      call.getCalledFunction() != nullptr ? math_function(*call.getCalledFunction()) : nullptr;
  if (function == nullptr) return counts;
  const auto* power = function->names.starts_with("pow ") && call.arg_size() == 2
                          ? llvm::dyn_cast<llvm::ConstantFP>(call.getArgOperand(1))
                          : nullptr;
  if (power != nullptr && power->isExactlyValue(2)) {
    counts[Operation::mul] = 1;
    return counts;
  }
  for (const Operation operation : function->operations) ++counts[operation];
  return counts;
}

}  // namespace

OperationCounts operations_of(const llvm::Instruction& instruction) {
  using llvm::Instruction;
  if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
    return operations_of_call(*call);
  OperationCounts counts;
  // A minimum or a maximum is one instruction.
  if (llvm::isa<llvm::CmpInst>(instruction) && instruction.hasOneUse() &&
      picks_extremum(*instruction.user_back()))
    return counts;
  const unsigned code = instruction.getOpcode();
  if (code == Instruction::FAdd || code == Instruction::FSub) {
    counts[fused_product(instruction) != nullptr ? Operation::fma : Operation::add] = 1;
  } else if (code == Instruction::FMul) {
    if (!instruction.hasOneUse() || fused_product(*instruction.user_back()) != &instruction)
      counts[Operation::mul] = 1;
  } else if (code == Instruction::FDiv || code == Instruction::FRem || instruction.isIntDivRem()) {
    // Dividing by a constant is multiplying, where that is exact or allowed.
    const auto* real = llvm::dyn_cast<llvm::ConstantFP>(instruction.getOperand(1));
    const bool multiplies = real != nullptr && (real->getValueAPF().getExactInverse(nullptr) ||
                                                instruction.hasAllowReciprocal());
    if (llvm::isa<llvm::ConstantInt>(instruction.getOperand(1))) {
      counts[Operation::integer] = 3;
    } else {
      counts[multiplies ? Operation::mul : Operation::divide] = 1;
    }
  } else if (instruction.isBinaryOp() ||
             llvm::isa<llvm::CmpInst, llvm::SelectInst, llvm::FPToSIInst, llvm::SIToFPInst,
                       llvm::UIToFPInst, llvm::FPToUIInst, llvm::FPExtInst, llvm::FPTruncInst>(
                 instruction)) {
    counts[Operation::integer] = 1;
  }
  return counts;
}

}  // namespace hetcast
