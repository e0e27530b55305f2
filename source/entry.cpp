#include "source/entry.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "model/text.hpp"
#include "source/by_value.hpp"
#include "source/calls.hpp"
#include "source/passes.hpp"

namespace hetcast {
namespace {

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

/// From the shortest to the fullest: "f", "f<double>", "Grid::f<double>", and that with its
/// arguments.
std::vector<std::string> names_of_function(const llvm::Function& function) {
  const llvm::DISubprogram* program = function.getSubprogram();
  if (function.isDeclaration() || program == nullptr) return {};
  std::string name = program->getName().str();
  std::vector<std::string> names{name.substr(0, name.find('<')), name};
  for (const llvm::DIScope* scope = program->getScope();
       scope != nullptr && !llvm::isa<llvm::DIFile, llvm::DICompileUnit>(scope);
       scope = scope->getScope()) {
    name = fmt::format("{}::{}", scope->getName().str(), name);
    names.push_back(name);
  }
  names.push_back(llvm::demangle(function.getName()));
  return names;
}

bool is_users(const llvm::Function& function) {
  const llvm::DISubprogram* program = function.getSubprogram();
  return program != nullptr && !function.isDeclaration() &&
         program->getFilename().find("/include/c++/") == llvm::StringRef::npos;
}

/// A block from which no return can be reached is on an error path.
void remove_error_paths(llvm::Function& entry) {
  llvm::df_iterator_default_set<llvm::BasicBlock*> returning;
  for (llvm::BasicBlock& block : entry) {
    if (!llvm::isa<llvm::ReturnInst>(block.getTerminator())) continue;
    for ([[maybe_unused]] const llvm::BasicBlock* before :
         llvm::inverse_depth_first_ext(&block, returning)) {
    }
  }
  for (llvm::BasicBlock& block : entry) {
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (branch == nullptr || !branch->isConditional()) continue;
    const bool first = returning.contains(branch->getSuccessor(0));
    if (first != returning.contains(branch->getSuccessor(1)))
      branch->setCondition(llvm::ConstantInt::getBool(entry.getContext(), first));
  }
}

/// flang builds and loads a descriptor whole. A load of each field that is used can be named and
/// bound.
void split_loads(llvm::Function& entry) {
  for (llvm::Instruction& step : llvm::make_early_inc_range(llvm::instructions(entry))) {
    auto* part = llvm::dyn_cast<llvm::ExtractValueInst>(&step);
    if (part == nullptr) continue;
    if (llvm::Value* known =
            llvm::FindInsertedValue(part->getAggregateOperand(), part->getIndices()))
      part->replaceAllUsesWith(known);
    auto* whole = llvm::dyn_cast<llvm::LoadInst>(part->getAggregateOperand());
    if (whole == nullptr) continue;
    llvm::IRBuilder<> builder(whole);
    llvm::SmallVector<llvm::Value*> path{builder.getInt32(0)};
    for (const unsigned index : part->indices()) path.push_back(builder.getInt32(index));
    part->replaceAllUsesWith(builder.CreateLoad(
        part->getType(),
        builder.CreateInBoundsGEP(whole->getType(), whole->getPointerOperand(), path)));
    part->eraseFromParent();
  }
}

/// Merges that only pass one value around, as a global's loads leave once it is known to be
/// constant. Scalar evolution would take them for something that each iteration computes.
void remove_idle_merges(llvm::Function& entry) {
  for (llvm::Instruction& step : llvm::make_early_inc_range(llvm::instructions(entry))) {
    if (!llvm::isa<llvm::PHINode>(step)) continue;
    llvm::SetVector<llvm::Value*> met;
    met.insert(&step);
    llvm::SmallVector<llvm::Value*, 2> sources;
    for (std::size_t next = 0; next < met.size() && sources.size() < 2; ++next) {
      if (auto* merge = llvm::dyn_cast<llvm::PHINode>(met[next])) {
        met.insert(merge->value_op_begin(), merge->value_op_end());
      } else {
        sources.push_back(met[next]);
      }
    }
    if (sources.size() != 1) continue;
    step.replaceAllUsesWith(sources[0]);
    step.eraseFromParent();
  }
}

/// Trip counts are found only for a branch on the comparison itself, and iterators negate theirs.
void remove_negations(llvm::Function& entry) {
  namespace match = llvm::PatternMatch;
  for (llvm::BasicBlock& block : entry) {
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(block.getTerminator());
    llvm::Value* test = nullptr;
    if (branch == nullptr || !branch->isConditional() ||
        !match::match(branch->getCondition(), match::m_Not(match::m_Value(test))))
      continue;
    branch->setCondition(test);
    branch->swapSuccessors();
  }
}

/// Unrolls the short loops in which something then folds: the elements of a local array become
/// plain values, each iteration's own, and formulas of the index constants. Returns whether there
/// were any.
bool unroll_foldable(llvm::Function& entry) {
  constexpr unsigned most_trips = 17;
  bool any = false;
  {
    const LoopAnalyses analyses = analyse_loops(entry);
    for (llvm::Loop* loop : analyses.loops.getLoopsInPreorder()) {
      const unsigned trips = analyses.evolution.getSmallConstantTripCount(loop);
      const auto folds = [&](llvm::BasicBlock* block) {
        return llvm::any_of(*block, [&](llvm::Instruction& step) {
          const bool converts_index = llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(step) &&
                                      analyses.evolution.hasComputableLoopEvolution(
                                          analyses.evolution.getSCEV(step.getOperand(0)), loop);
          return converts_index || (llvm::isa<llvm::GetElementPtrInst>(step) &&
                                    llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(&step)));
        });
      };
      const bool unrolls = loop->isInnermost() && trips > 0 && trips <= most_trips &&
                           llvm::any_of(loop->blocks(), folds);
      llvm::MDNode* option = llvm::MDNode::get(
          entry.getContext(),
          llvm::MDString::get(entry.getContext(),
                              unrolls ? "llvm.loop.unroll.full" : "llvm.loop.unroll.disable"));
      loop->setLoopID(llvm::makePostTransformationMetadata(entry.getContext(), loop->getLoopID(),
                                                           {"llvm.loop.unroll."}, {option}));
      any |= unrolls;
    }
  }
  if (any) run_passes(*entry.getParent(), "function(loop(loop-unroll-full),instsimplify)");
  return any;
}

/// Moves index arithmetic that a loop does not change, such as n / 2 in its test, out of it. The
/// code is never run, so even a division may move.
void hoist_indices(llvm::Function& entry) {
  const llvm::DominatorTree dominators(entry);
  const llvm::LoopInfo loops(dominators);
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&entry)) {
    for (llvm::Instruction& step : llvm::make_early_inc_range(*block)) {
      if (!step.getType()->isIntOrPtrTy() ||
          !llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::ICmpInst, llvm::SelectInst,
                     llvm::GetElementPtrInst, llvm::MinMaxIntrinsic>(step))
        continue;
      for (const llvm::Loop* loop = loops.getLoopFor(block);
           loop != nullptr && loop->getLoopPreheader() != nullptr &&
           loop->hasLoopInvariantOperands(&step);
           loop = loop->getParentLoop()) {
        step.moveBefore(loop->getLoopPreheader()->getTerminator());
      }
    }
  }
}

}  // namespace

llvm::Function* find_function(llvm::Module& module, const std::string& name, bool any_case) {
  const std::string wanted = without_spaces(name);
  std::vector<llvm::Function*> found;
  std::vector<std::string> choices;
  for (llvm::Function& function : module) {
    const std::vector<std::string> names = names_of_function(function);
    const auto matches = [&](const std::string& known) {
      return any_case ? same_ignoring_case(known, wanted) : without_spaces(known) == wanted;
    };
    if (!is_users(function) || std::ranges::none_of(names, matches)) continue;
    found.push_back(&function);
    choices.push_back(fmt::format("\"{}\"", any_case ? names[names.size() - 2] : names.back()));
  }
  if (found.size() > 1)
    refuse("several functions are called \"{}\"; give --function one of {}", name,
           join(choices, ", "));
  return found.empty() ? nullptr : found[0];
}

std::vector<std::string> function_names(const llvm::Module& module) {
  std::vector<std::string> names;
  for (const llvm::Function& function : module) {
    if (is_users(function) && !function.getSubprogram()->getFilename().starts_with("/usr/"))
      names.push_back(names_of_function(function)[1]);
  }
  return names;
}

void isolate(llvm::Function& entry) {
  llvm::Module& module = *entry.getParent();
  for (const char* name : {"llvm.global_ctors", "llvm.used", "llvm.compiler.used"}) {
    if (llvm::GlobalVariable* list = module.getNamedGlobal(name)) list->eraseFromParent();
  }
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration()) continue;
    // Variables stay external, so that no pass takes their first value for their only one.
    const bool visible = &object == &entry || llvm::isa<llvm::GlobalVariable>(object);
    object.setComdat(nullptr);
    object.setLinkage(visible ? llvm::GlobalValue::ExternalLinkage
                              : llvm::GlobalValue::InternalLinkage);
  }
  run_passes(module, "globaldce");
}

void flatten(llvm::Function& entry) {
  llvm::Module& module = *entry.getParent();
  fill_structures_by_name(entry);
  for (llvm::Function& function : module) {
    function.removeFnAttr(llvm::Attribute::OptimizeNone);
    function.removeFnAttr(llvm::Attribute::NoInline);
    if (&function != &entry && !function.isDeclaration())
      function.addFnAttr(llvm::Attribute::AlwaysInline);
  }
  run_passes(module,
             "function(lower-invoke,lower-expect,simplifycfg,sroa),always-inline,globaldce,"
             "inferattrs,function(lower-constant-intrinsics,sroa,simplifycfg)");
  // Mathematics only seems to write memory, for errno's sake.
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() || kind_of_callee(function) != CallKind::mathematics) continue;
    function.setDoesNotAccessMemory();
    function.setWillReturn();
    function.setDoesNotThrow();
  }
  remove_error_paths(entry);
  split_loads(entry);
}

void simplify(llvm::Function& entry) {
  constexpr int deepest_unrolling = 3;
  for (int round = 0; round == 0 || (round <= deepest_unrolling && unroll_foldable(entry));
       ++round) {
    split_loads(entry);
    load_pointers_as_such(entry);
    remove_idle_merges(entry);
    run_passes(*entry.getParent(),
               "function(sroa,early-cse<memssa>,instsimplify,simplifycfg,sroa,gvn<no-pre;no-load-"
               "pre>,instsimplify,jump-threading,simplifycfg,adce,lower-switch,loop-simplify)");
  }
  remove_negations(entry);
  hoist_indices(entry);
}

}  // namespace hetcast
