#include "source/scratch.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>

#include "source/constraints.hpp"

namespace hetcast {
namespace {

/// Each read is held against each write.
constexpr std::size_t most_scratch_pairs = 4096;

/// Requires `write`, as side a, to have surely run before `read`, as side b, in one iteration of
/// `loop`. Returns false where it never has.
bool require_before(Constraints& constraints, const llvm::Instruction& write,
                    const llvm::Instruction& read, const llvm::Loop& loop,
                    const LoopAnalyses& analyses) {
  const llvm::Loop* around = analyses.loops.getLoopFor(write.getParent());
  // The write itself, or the start of the outermost loop that holds it and not the read.
  const llvm::Instruction* start = &write;
  for (; !around->contains(&read); around = around->getParentLoop()) {
    if (!always_runs(write.getParent(), *around, analyses)) return false;
    start = &around->getHeader()->front();
  }
  // From the inside out: earlier in the same iteration of a common loop, or in an earlier one.
  std::string earlier = analyses.dominators.dominates(start, &read) ? "0 = 0" : "0 = 1";
  for (; around != &loop; around = around->getParentLoop()) {
    const std::string a = constraints.index(*around, 'a');
    const std::string b = constraints.index(*around, 'b');
    earlier = fmt::format("({} = {} and {})", a, b, earlier);
    if (always_runs(write.getParent(), *around, analyses))
      earlier = fmt::format("({} < {} or {})", a, b, earlier);
  }
  constraints.require(earlier);
  return true;
}

bool moves_with(const MemoryAccess& access, const llvm::Loop& loop, const LoopAnalyses& analyses) {
  return llvm::SCEVExprContains(address_of(access, analyses), [&](const llvm::SCEV* part) {
    const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(part);
    return recurrence != nullptr && recurrence->getLoop() == &loop;
  });
}

}  // namespace

bool always_runs(const llvm::BasicBlock* block, const llvm::Loop& loop,
                 const LoopAnalyses& analyses) {
  for (const llvm::Loop* own = analyses.loops.getLoopFor(block); loop.contains(own);
       block = own->getHeader(), own = own->getParentLoop()) {
    if (!analyses.dominators.dominates(block, own->getLoopLatch())) return false;
  }
  return true;
}

bool is_scratch(const llvm::Value* root, const llvm::Loop& loop,
                std::span<const MemoryAccess> accesses, const LoopAnalyses& analyses,
                Evaluator& evaluator) {
  if (root == nullptr || !loop.isLoopInvariant(root)) return false;
  // A caller may look at what is left in its array, which must then be the last iteration's.
  const bool local = llvm::isa<llvm::AllocaInst>(root) || llvm::isNoAliasCall(root);
  std::vector<MemoryAccess> reads;
  std::vector<MemoryAccess> writes;
  for (const MemoryAccess& access : accesses) {
    if (root_of(access, analyses) != root) continue;
    if (moves_with(access, loop, analyses) || access.instruction->isAtomic() ||
        (access.writes && !local && !always_runs(access.instruction->getParent(), loop, analyses)))
      return false;
    (access.writes ? writes : reads).push_back(access);
  }
  if (reads.empty() || reads.size() * writes.size() > most_scratch_pairs) return false;
  return std::ranges::all_of(reads, [&](const MemoryAccess& read) {
    Constraints unwritten(loop, Constraints::Iterations::one, analyses, evaluator);
    if (!unwritten.touch_byte(read, 'b')) return false;
    unwritten.bound(*read.instruction, 'b');
    unwritten.guard(*read.instruction, 'b');
    for (const MemoryAccess& write : writes) {
      unwritten.exclude([&] {
        return require_before(unwritten, *write.instruction, *read.instruction, loop, analyses) &&
               unwritten.touch_byte(write, 'a') && unwritten.bound(*write.instruction, 'a');
      });
    }
    return !unwritten.solvable();
  });
}

}  // namespace hetcast
