#pragma once

#include "source/overlap.hpp"

namespace hetcast {

/// Two points, a and b, in the run of one loop, as integer constraints in isl's syntax. The indices
/// of loops outside it are common to both; those inside belong to side 'a' or side 'b'.
class Constraints {
 public:
  /// Whether the points lie in one iteration of the loop, or in different ones.
  enum class Iterations { one, two };

  Constraints(const llvm::Loop& loop, Iterations iterations, const LoopAnalyses& analyses,
              Evaluator& evaluator);

  [[nodiscard]] std::string index(const llvm::Loop& loop, char side);
  void require(std::string clause) { clauses_.push_back(std::move(clause)); }
  /// Keeps one side within the loops around `instruction`. A bound that is not affine is left out.
  /// Returns whether those of the inner loops are exact.
  bool bound(const llvm::Instruction& instruction, char side);
  /// Keeps one side to the iterations in which the tests before `instruction` lead to it, as
  /// that of a boundary does.
  void guard(const llvm::Instruction& instruction, char side);
  /// Returns false, and adds nothing, where an address is not affine.
  bool intersect(const llvm::SCEV* a, const llvm::SCEV* a_size, const llvm::SCEV* b,
                 const llvm::SCEV* b_size);
  /// The same for one access and a byte that is common to both sides.
  bool touch_byte(const MemoryAccess& access, char side);
  /// No point a may meet all that `describe` adds. If that returns false, nothing is required.
  void exclude(const std::function<bool()>& describe);

  [[nodiscard]] bool has_unknowns() const { return !unknowns_.empty(); }
  /// Also true where isl gives up.
  [[nodiscard]] bool solvable() const;

 private:
  using Text = std::optional<std::string>;

  void follow(llvm::ICmpInst& test, bool holds, const llvm::BasicBlock& block, char side);
  [[nodiscard]] bool is_common(const llvm::SCEV* value) const;
  std::optional<Whole> constant(const llvm::SCEV* value);
  Text text(const llvm::SCEV* value, char side);
  Text text_in(const llvm::BasicBlock& block, const llvm::SCEV* value, char side);
  /// A signed remainder, quotient or shift by a constant.
  Text division(llvm::Value* value, char side);
  Text compose(const llvm::SCEV* value, char side);

  const llvm::Loop& loop_;
  Iterations iterations_;
  const LoopAnalyses& analyses_;
  llvm::ScalarEvolution& evolution_;
  Evaluator& evaluator_;
  std::set<std::string> variables_;
  std::map<const llvm::SCEV*, std::size_t> unknowns_;
  std::vector<std::string> clauses_;
};

}  // namespace hetcast
