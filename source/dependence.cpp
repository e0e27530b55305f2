#include "source/dependence.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "model/text.hpp"
#include "source/calls.hpp"
#include "source/recurrences.hpp"
#include "source/scratch.hpp"

namespace hetcast {
namespace {

class DependenceTest {
 public:
  DependenceTest(const llvm::Loop& loop, const LoopAnalyses& analyses, Evaluator& evaluator,
                 const Inputs& inputs)
      : loop_(loop),
        analyses_(analyses),
        evolution_(analyses.evolution),
        evaluator_(evaluator),
        inputs_(inputs) {}

  Dependence run(const std::function<bool(const llvm::BasicBlock*)>& runs) {
    if (llvm::isa<llvm::SCEVCouldNotCompute>(evolution_.getBackedgeTakenCount(&loop_)) &&
        !counts_to_a_limit())
      serial("when it ends depends on what it computes");
    for (llvm::PHINode& phi : loop_.getHeader()->phis()) test_carried(phi);
    for (llvm::BasicBlock* block : llvm::make_filter_range(loop_.blocks(), runs)) {
      for (llvm::Instruction& instruction : *block) collect(instruction);
    }
    std::erase_if(accesses_, [&](const MemoryAccess& access) {
      return private_.contains(llvm::getUnderlyingObject(access.pointer, 0));
    });
    for (const MemoryAccess& write : accesses_) {
      for (const MemoryAccess& other : accesses_) {
        if (write.writes && (!other.writes || &other >= &write)) test_pair(write, other);
      }
    }
    note_copies();
    return result_;
  }

 private:
  void serial(const std::string& reason, bool unproved = false) {
    if (result_.kind == Parallelism::serial && (unproved || !result_.unproved)) return;
    result_.kind = Parallelism::serial;
    result_.reason = reason;
    result_.unproved = unproved;
  }

  void reduces(const std::string& name) {
    if (result_.kind != Parallelism::parallel) return;
    result_.kind = Parallelism::reduction;
    result_.reason = "into " + name;
  }

  void note_chain(const llvm::Value& first, const llvm::Value& last, double distance = 1) {
    auto chain = chain_between(first, last, loop_);
    if (!chain) return;
    for (double& count : chain->values) count /= distance;
    if (length_of(*chain) > length_of(result_.chain)) result_.chain = *chain;
  }

  /// Its one exit compares an evenly stepping index with a value that no iteration changes.
  bool counts_to_a_limit() {
    const llvm::BasicBlock* exit = loop_.getExitingBlock();
    const auto* test = exit != nullptr
                           ? llvm::dyn_cast<llvm::ICmpInst>(exit->getTerminator()->getOperand(0))
                           : nullptr;
    return test != nullptr && llvm::all_of(test->operands(), [&](llvm::Value* side) {
             // A limit in memory is safe, since any store to it is a dependence of its own.
             auto* load = llvm::dyn_cast<llvm::LoadInst>(
                 llvm::isa<llvm::CastInst>(side) ? llvm::cast<llvm::CastInst>(side)->getOperand(0)
                                                 : side);
             const llvm::SCEV* value =
                 evolution_.getSCEV(load != nullptr ? load->getPointerOperand() : side);
             return evolution_.isLoopInvariant(value, &loop_) ||
                    (load == nullptr && evolution_.hasComputableLoopEvolution(value, &loop_));
           });
  }

  void test_carried(llvm::PHINode& phi) {
    if (evolution_.isSCEVable(phi.getType()) &&
        llvm::isa<llvm::SCEVAddRecExpr>(evolution_.getSCEV(&phi)))
      return;
    note_chain(phi, *phi.getIncomingValueForBlock(loop_.getLoopLatch()));
    const std::string name = name_of_carried(phi);
    if (!is_reduction(phi, loop_, evolution_)) {
      serial(fmt::format("{} carries over from one iteration to the next", name));
    } else if (llvm::any_of(phi.users(), [&](const llvm::User* user) {
                 return loop_.contains(llvm::cast<llvm::Instruction>(user));
               })) {
      reduces(name);
    }
  }

  void collect(llvm::Instruction& instruction) {
    std::ranges::copy(accesses_of(instruction), std::back_inserter(accesses_));
    if (llvm::isa<llvm::AllocaInst>(instruction)) private_.insert(&instruction);
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (call == nullptr) return;
    const CallKind kind = kind_of_call(*call);
    // What begins its life inside an iteration belongs to that iteration.
    if (kind == CallKind::allocation) private_.insert(call);
    if (call->getIntrinsicID() == llvm::Intrinsic::lifetime_start)
      private_.insert(llvm::getUnderlyingObject(call->getArgOperand(1)));
    if (kind >= CallKind::barrier)
      serial(fmt::format("it calls {}", callee_name(*call)), kind == CallKind::unknown);
  }

  /// The update that `access` is the load or the store of.
  std::optional<Update> update_of(const MemoryAccess& access) {
    for (const MemoryAccess& write : accesses_) {
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(write.instruction);
      if (store == nullptr ||
          evolution_.getSCEV(write.pointer) != evolution_.getSCEV(access.pointer))
        continue;
      for (const Update& update : updates_ending_in(*store)) {
        const bool same_element =
            evolution_.getSCEV(const_cast<llvm::Value*>(update.load->getPointerOperand())) ==
                evolution_.getSCEV(write.pointer) &&
            update.load->getParent() == store->getParent();
        if (same_element && (access.instruction == store || access.instruction == update.load))
          return update;
      }
    }
    return std::nullopt;
  }

  /// A value that is stored and, `distance` iterations later, loaded.
  void note_memory_chain(const MemoryAccess& write, const MemoryAccess& read) {
    if (read.writes || !llvm::isa<llvm::StoreInst>(write.instruction)) return;
    Iteration at{&loop_};
    at.indices.resize(evaluator_.level_of(loop_) + 1, 1);
    const std::optional<Whole> written = evaluator_.value(write.pointer, at);
    const std::optional<Whole> loaded = evaluator_.value(read.pointer, at);
    ++at.indices.back();
    const std::optional<Whole> next = evaluator_.value(read.pointer, at);
    if (!written || !loaded || !next || (*next == *loaded && *written != *loaded)) return;
    const double distance = *next == *loaded ? 1
                                             : static_cast<double>(*written - *loaded) /
                                                   static_cast<double>(*next - *loaded);
    if (distance >= 1) note_chain(*read.instruction, *write.instruction, distance);
  }

  bool in_scratch(const MemoryAccess& access) {
    const auto [entry, is_new] = scratch_.try_emplace(root_of(access, analyses_));
    if (is_new) entry->second = is_scratch(entry->first, loop_, accesses_, analyses_, evaluator_);
    return entry->second;
  }

  void note_copies() {
    if (copied_.empty() || result_.kind == Parallelism::serial) return;
    const std::string names = join(std::vector(copied_.begin(), copied_.end()), ", ");
    // A loop that leaves nothing else behind repeats its work, as a benchmark's does.
    if (result_.kind == Parallelism::parallel &&
        std::ranges::all_of(accesses_, [&](const MemoryAccess& access) {
          return !access.writes || in_scratch(access);
        })) {
      serial(fmt::format("each iteration overwrites {}", names));
      return;
    }
    result_.reason += fmt::format("{}with a copy of {} for each thread",
                                  result_.reason.empty() ? "" : ", ", names);
  }

  /// A variable in memory, as Fortran's arguments are, has no name while it runs in a register.
  std::string name_of_carried(const llvm::PHINode& phi) const {
    const llvm::Value* value = &phi;
    for (std::size_t depth = 0; depth < 12 && llvm::isa<llvm::PHINode>(value); ++depth) {
      const auto* carried = llvm::cast<llvm::PHINode>(value);
      const llvm::Loop* own = analyses_.loops.getLoopFor(carried->getParent());
      if (own == nullptr || own->getHeader() != carried->getParent()) break;
      value = carried->getIncomingValueForBlock(own->getLoopLatch());
    }
    for (const llvm::User* user : value->users()) {
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
      if (store != nullptr && loop_.contains(store) &&
          llvm::isa<llvm::GlobalVariable>(store->getPointerOperand()))
        return inputs_.name_of(store->getPointerOperand());
    }
    return inputs_.name_of(&phi);
  }

  void test_pair(const MemoryAccess& write, const MemoryAccess& other) {
    if (result_.kind == Parallelism::serial && !result_.unproved && !loop_.isInnermost()) return;
    const Overlap overlap = overlap_across(loop_, write, other, analyses_, evaluator_);
    if (overlap == Overlap::never) return;
    const std::string name = inputs_.name_of(llvm::getUnderlyingObject(write.pointer, 0));
    if (root_of(write, analyses_) == root_of(other, analyses_) && in_scratch(write)) {
      copied_.insert(name);
      return;
    }
    if (loop_.isInnermost()) note_memory_chain(write, other);
    const auto ours = update_of(write);
    const auto theirs = update_of(other);
    if (ours && theirs && ours->combiner == theirs->combiner) {
      result_.shared_updates.insert({write.instruction, ours->load, other.instruction});
      reduces(name);
      return;
    }
    // A scalar that every iteration sets, and none reads, just keeps the last value.
    const bool always_set = evolution_.isLoopInvariant(evolution_.getSCEV(write.pointer), &loop_) &&
                            always_runs(write.instruction->getParent(), loop_, analyses_);
    if (&write == &other && always_set &&
        !write.instruction->getOperand(0)->getType()->isPointerTy())
      return;
    serial(
        fmt::format("{} is written on line {}, and {} {} on line {} in another iteration", name,
                    line_of(write.instruction->getDebugLoc()).number,
                    overlap == Overlap::proved ? "is" : "may be", other.writes ? "written" : "read",
                    line_of(other.instruction->getDebugLoc()).number),
        overlap == Overlap::possible);
  }

  const llvm::Loop& loop_;
  const LoopAnalyses& analyses_;
  llvm::ScalarEvolution& evolution_;
  Evaluator& evaluator_;
  const Inputs& inputs_;
  std::vector<MemoryAccess> accesses_;
  std::set<const llvm::Value*> private_;
  std::map<const llvm::Value*, bool> scratch_;
  /// The names of the scratch arrays in which iterations would meet.
  std::set<std::string> copied_;
  Dependence result_;
};

}  // namespace

Dependence find_dependence(const llvm::Loop& loop, const LoopAnalyses& analyses,
                           Evaluator& evaluator, const Inputs& inputs,
                           const std::function<bool(const llvm::BasicBlock*)>& runs) {
  return DependenceTest(loop, analyses, evaluator, inputs).run(runs);
}

}  // namespace hetcast
