#include "source/walker.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

#include <filesystem>

#include "source/addresses.hpp"
#include "source/calls.hpp"
#include "source/directives.hpp"

namespace hetcast {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;

constexpr std::size_t sample_budget = 2048;
/// An access that runs more rarely than this adds no traffic worth counting.
constexpr double rare = 0.05;
constexpr unsigned shared_address_space = 3;

double total_weight(const IterationSamples& samples) {
  double sum = 0;
  for (const WeightedIteration& sample : samples.spread) sum += sample.weight;
  return sum;
}

class Walker {
 public:
  Walker(Program& program, const Bindings& bindings, Facts& facts)
      : program_(program),
        analyses_(program.analyses),
        evolution_(analyses_.evolution),
        bindings_(bindings),
        facts_(facts),
        evaluator_(analyses_, bindings),
        addresses_(analyses_, evaluator_, program.inputs, facts, tree_),
        order_(&program.entry) {}

  FunctionTree run() {
    accept_facts();
    tree_.vector_library = program_.vectors.library;
    // Arm's and POWER's registers have 128 bits, which on x86 is a narrowed loop.
    if (program_.vectors.native)
      tree_.full_vector_bits =
          program_.entry.getParent()->getTargetTriple().starts_with("x86") ? 256 : 128;
    IterationSamples samples{.spread = {{}}, .corners = {{}}};
    LoopTree* node = &tree_.body;
    for (const Whole extent : bindings_.launch) {
      node = &node->inner.emplace_back(
          LoopTree{.line = {program_.entry.getSubprogram()->getFilename().str(),
                            program_.entry.getSubprogram()->getLine()},
                   .trips = static_cast<double>(extent),
                   .implied = true,
                   .kind = Parallelism::declared,
                   .threaded = true});
      // The blocks take few samples, to leave the rest for their threads.
      samples = sample_inside(
          samples, nullptr, [&](const Iteration& /*at*/) { return static_cast<double>(extent); },
          samples.centre.indices.size() < 3 ? 16 : 512);
    }
    walk_body(nullptr, *node, samples, false);
    tree_.precision = narrow_work_ > wide_work_ ? Precision::f32 : Precision::f64;
    for (const llvm::GlobalVariable* array : shared_)
      tree_.shared_memory += Bytes{static_cast<double>(
          program_.entry.getDataLayout().getTypeAllocSize(array->getValueType()))};
    if (!bindings_.launch.empty())
      tree_.block.assign(bindings_.launch.rbegin(), bindings_.launch.rbegin() + 3);
    return std::move(tree_);
  }

 private:
  /// A loop that is being walked.
  struct Level {
    const llvm::Loop* loop;
    LoopTree* node;
    double weight;
    /// The work of the loops inside it, and the part of that in its later half.
    double work = 0;
    double late_work = 0;
  };

  /// A fact about code that these inputs do not reach is no mistake: it may have been asked for.
  void accept_facts() {
    for (const llvm::Loop* loop : analyses_.loops.getLoopsInPreorder())
      static_cast<void>(facts_.trips(line_of(*loop)));
    for (const BasicBlock* block : order_) {
      for (const Instruction& instruction : *block) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        if (call != nullptr && !llvm::isa<llvm::IntrinsicInst>(call) &&
            kind_of_call(*call) == CallKind::unknown)
          static_cast<void>(facts_.call_seconds(callee_name(*call)));
      }
    }
  }

  /// Names the inputs that the evaluator just lacked. Returns whether there were any.
  bool lacks_inputs(const Line& line) {
    for (const llvm::Value* constant : evaluator_.unbound) {
      const std::string& name = program_.inputs.numbers().at(constant).name;
      facts_.lack(line, name + " has no value",
                  name.find_first_of("[(") == std::string::npos ? "-D " + name + "=1000"
                                                                : "-D '" + name + "=1000'");
    }
    return !evaluator_.unbound.empty();
  }

  /// The chance that a branch takes its first successor.
  double chance(llvm::BranchInst& branch, const Iteration& at) {
    if (const auto holds = evaluator_.value(branch.getCondition(), at)) return *holds != 0 ? 1 : 0;
    const Line line = line_of(branch.getDebugLoc());
    if (evaluator_.data_met.empty() && lacks_inputs(line)) return 0.5;
    const std::optional<double> given = facts_.chance(line);
    if (!given)
      facts_.assume(
          fmt::format("the condition at {0} holds half the time (--branch {0}=0.5)", line.text()));
    // The branch that comes first in the source is the one that the condition leads to.
    const auto position = [](BasicBlock* block) {
      return std::distance(block->getParent()->begin(), block->getIterator());
    };
    return position(branch.getSuccessor(0)) < position(branch.getSuccessor(1))
               ? given.value_or(0.5)
               : 1 - given.value_or(0.5);
  }

  /// For each block directly in `loop`, and each header of a loop there, each sample's chance of
  /// reaching it.
  std::map<const BasicBlock*, std::vector<double>> reach(const llvm::Loop* loop,
                                                         const IterationSamples& samples) {
    std::map<const BasicBlock*, std::vector<double>> chances;
    chances[loop != nullptr ? loop->getHeader() : &program_.entry.getEntryBlock()].assign(
        samples.spread.size(), 1);
    for (BasicBlock* block : order_) {
      if (!chances.contains(block)) continue;
      const llvm::Loop* own = analyses_.loops.getLoopFor(block);
      llvm::SmallVector<BasicBlock*> next;
      if (own != loop) own->getUniqueExitBlocks(next);
      if (own == loop) next.append(llvm::succ_begin(block), llvm::succ_end(block));
      llvm::erase_if(next, [&](BasicBlock* after) {
        return loop != nullptr && (!loop->contains(after) || after == loop->getHeader());
      });
      auto* branch = own == loop && next.size() == 2
                         ? llvm::dyn_cast<llvm::BranchInst>(block->getTerminator())
                         : nullptr;
      for (BasicBlock* after : next) chances[after].resize(samples.spread.size());
      for (std::size_t i = 0; i < samples.spread.size(); ++i) {
        const double here = chances[block][i];
        const double first = branch != nullptr && here > 0 ? chance(*branch, samples.spread[i].at)
                                                           : 1.0 / static_cast<double>(next.size());
        for (BasicBlock* after : next)
          chances[after][i] += here * (branch != nullptr && after != next[0] ? 1 - first : first);
      }
    }
    return chances;
  }

  void walk_body(const llvm::Loop* loop, LoopTree& node, const IterationSamples& samples,
                 bool ragged) {
    levels_.push_back({loop, &node, total_weight(samples)});
    const auto chances = reach(loop, samples);
    for (BasicBlock* block : order_) {
      if (!chances.contains(block)) continue;
      IterationSamples reached = samples;
      for (std::size_t i = 0; i < samples.spread.size(); ++i)
        reached.spread[i].weight *= chances.at(block)[i];
      std::erase_if(reached.spread,
                    [](const WeightedIteration& sample) { return sample.weight <= 0; });
      if (reached.spread.empty()) {
        idle_.insert(block);
      } else if (const llvm::Loop* own = analyses_.loops.getLoopFor(block); own != loop) {
        walk_loop(*own, node, reached);
      } else {
        const double share = total_weight(reached) / levels_.back().weight;
        for (Instruction& instruction : *block) count(instruction, share, reached, ragged);
      }
    }
    const Level& level = levels_.back();
    // For a triangle, three quarters of the work in one half means twice the mean at its end.
    if (level.work > 0 && node.shapes_inner)
      node.imbalance = 1 + 4 * std::abs(level.late_work / level.work - 0.5);
    levels_.pop_back();
  }

  void walk_loop(const llvm::Loop& loop, LoopTree& parent, const IterationSamples& around) {
    constexpr std::size_t deepest = 12;
    LoopTree node{.line = line_of(loop)};
    if (around.centre.indices.size() == deepest)
      refuse("{}: loops nest more than {} deep; name an inner function", node.line.text(), deepest);
    const std::optional<double> given = facts_.trips(node.line);
    const auto trips = [&](const Iteration& at) {
      if (given) return *given;
      if (const auto count = evaluator_.trips(loop, at)) return static_cast<double>(*count);
      const bool from_data = !evaluator_.data_met.empty();
      if (!lacks_inputs(node.line) || from_data)
        facts_.lack(node.line, "the data decide how often this loop runs",
                    fmt::format("--trips {}=10", node.line.text()));
      return 10.0;
    };
    const bool simple = loop.isInnermost() && loop.getNumBlocks() <= 2;
    const IterationSamples samples =
        sample_inside(around, &loop, trips, simple ? 1 : sample_budget);
    node.trips = total_weight(samples) / levels_.back().weight;
    if (node.trips <= 0) return;
    node.unrollable = llvm::isa<llvm::SCEVConstant>(evolution_.getBackedgeTakenCount(&loop)) &&
                      node.trips == trips(around.centre) && node.trips <= 32;
    for (Level& outer : llvm::drop_begin(levels_)) {
      const std::size_t position = evaluator_.level_of(*outer.loop);
      Iteration other = around.centre;
      other.indices[position] += 1;
      outer.node->shapes_inner |= trips(other) != trips(around.centre);
      for (const WeightedIteration& sample : samples.spread) {
        outer.work += sample.weight;
        outer.late_work += (sample.late >> position & 1) != 0 ? sample.weight : 0;
      }
    }
    const int declared = declared_loops(node.line);
    const int outer_declared = std::exchange(declared_, std::max(declared_ - 1, declared));
    node.threaded = declared_ > 0;
    walk_body(&loop, node, samples, given.has_value());
    declared_ = outer_declared;
    judge(loop, node);
    parent.inner.push_back(std::move(node));
  }

  void judge(const llvm::Loop& loop, LoopTree& node) {
    if (!program_.dependences.contains(&loop)) {
      const auto runs = [this](const BasicBlock* block) {
        const auto is_idle = [&](const BasicBlock* idle) {
          return analyses_.dominators.dominates(idle, block);
        };
        return !llvm::any_of(idle_, [&](const BasicBlock* idle) {
          return is_idle(idle) && decided_by_inputs(*idle);
        });
      };
      program_.dependences[&loop] =
          bindings_.launch.empty() || loop.isInnermost()
              ? find_dependence(loop, analyses_, evaluator_, program_.inputs, runs)
              : Dependence{};
    }
    const Dependence& found = program_.dependences.at(&loop);
    node.kind = found.kind;
    node.reason = found.reason;
    node.chain = found.chain;
    if (found.kind == Parallelism::serial && node.threaded) {
      node.kind = Parallelism::declared;
      node.reason = "check that " +
                    std::string(found.unproved ? "it is, since " : "its clauses cover this: ") +
                    found.reason;
    }
    if (!bindings_.launch.empty()) node.kind = Parallelism::serial;
    // A vectorised loop with a real recurrence fails its run-time check, and takes its scalar form.
    const auto vectorised = program_.vectorised.find(
        {std::filesystem::path(node.line.file).filename(), node.line.number});
    if (vectorised != program_.vectorised.end() &&
        (found.kind != Parallelism::serial || flops_of(found.chain) <= Flops{})) {
      node.lanes = vectorised->second.lanes;
      node.interleave = vectorised->second.interleave;
    }
    for (auto& [instruction, touch] : std::exchange(placed_[&loop], {}))
      node.touches[touch].contested = found.shared_updates.contains(instruction);
  }

  /// A block that no sample reached may still run, unless the inputs alone keep it out.
  bool decided_by_inputs(const BasicBlock& block) {
    const BasicBlock* before = block.getSinglePredecessor();
    auto* test = before != nullptr
                     ? llvm::dyn_cast<Instruction>(before->getTerminator()->getOperand(0))
                     : nullptr;
    return test != nullptr && home_of(*test) == nullptr && bindings_.launch.empty();
  }

  /// The innermost loop in which `instruction` changes. A compiler computes it there.
  const llvm::Loop* home_of(Instruction& instruction) {
    if (const auto known = homes_.find(&instruction); known != homes_.end()) return known->second;
    const llvm::Loop* own = analyses_.loops.getLoopFor(instruction.getParent());
    const auto stores_there = [&](const BasicBlock* block) {
      return llvm::any_of(*block, [&](const Instruction& other) {
        return llvm::isa<llvm::StoreInst>(other) &&
               llvm::getUnderlyingObject(other.getOperand(1), 0) ==
                   llvm::getUnderlyingObject(instruction.getOperand(0), 0);
      });
    };
    if (own == nullptr || llvm::isa<llvm::PHINode>(instruction) || instruction.mayWriteToMemory() ||
        (llvm::isa<llvm::LoadInst>(instruction) && llvm::any_of(own->blocks(), stores_there)))
      return homes_[&instruction] = own;
    const llvm::Loop* home = nullptr;
    for (llvm::Value* operand : instruction.operands()) {
      const llvm::Loop* other =
          llvm::isa<Instruction>(operand) ? home_of(*llvm::cast<Instruction>(operand)) : nullptr;
      while (other != nullptr && !other->contains(own)) other = other->getParentLoop();
      if (other != nullptr && (home == nullptr || home->contains(other))) home = other;
    }
    return homes_[&instruction] = home;
  }

  /// Indices and addresses that step evenly cost next to nothing once compiled.
  bool is_bookkeeping(Instruction& instruction) {
    return llvm::all_of(
               instruction.operands(),
               [&](llvm::Value* operand) {
                 return evolution_.isSCEVable(operand->getType()) &&
                        !llvm::SCEVExprContains(
                            evolution_.getSCEV(operand), [&](const llvm::SCEV* part) {
                              const auto* opaque = llvm::dyn_cast<llvm::SCEVUnknown>(part);
                              const auto* source =
                                  opaque != nullptr
                                      ? llvm::dyn_cast<Instruction>(opaque->getValue())
                                      : nullptr;
                              return source != nullptr &&
                                     (llvm::isa<llvm::LoadInst>(source)
                                          ? !bindings_.inputs.contains(source->getOperand(0))
                                          : analyses_.loops.getLoopFor(source->getParent()) !=
                                                nullptr);
                            });
               }) &&
           !instruction.isIntDivRem() && !instruction.getType()->isFloatingPointTy();
  }

  /// A value made of constants and the indices of loops that a compiler unrolls whole.
  bool folds_when_unrolled(const Instruction& instruction) {
    const auto is_constant = [&](llvm::Value* operand) {
      if (llvm::isa<llvm::ConstantData>(operand) || folded_.contains(operand)) return true;
      const auto* index = evolution_.isSCEVable(operand->getType())
                              ? llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution_.getSCEV(operand))
                              : nullptr;
      if (index == nullptr) return false;
      const auto level = std::ranges::find(levels_, index->getLoop(), &Level::loop);
      return level != levels_.end() && level->node->unrollable &&
             llvm::all_of(index->operands(), llvm::IsaPred<llvm::SCEVConstant>);
    };
    return llvm::isa<llvm::BinaryOperator, llvm::CastInst>(instruction) &&
           llvm::all_of(instruction.operands(), is_constant) && folded_.insert(&instruction).second;
  }

  /// The longest path to any operand that the same iteration computes.
  OperationCounts path_to(Instruction& instruction) {
    OperationCounts longest;
    for (llvm::Value* operand : instruction.operands()) {
      const auto known = paths_.find(operand);
      if (known != paths_.end() &&
          home_of(*llvm::cast<Instruction>(operand)) == home_of(instruction) &&
          length_of(known->second) > length_of(longest))
        longest = known->second;
    }
    return longest;
  }

  void check_overflow(Instruction& instruction, const IterationSamples& samples) {
    if (!llvm::isa<llvm::OverflowingBinaryOperator>(instruction) ||
        !instruction.getType()->isIntegerTy(32) || !instruction.hasNoSignedWrap())
      return;
    for (const Iteration& corner : llvm::ArrayRef(samples.corners).take_front(4)) {
      if (std::abs(evaluator_.value(&instruction, corner).value_or(0)) > INT32_MAX) {
        refuse(
            "{}: a 32-bit integer overflows at these sizes, so the code would not work; use "
            "smaller ones, or a 64-bit index",
            line_of(instruction.getDebugLoc()).text());
      }
    }
  }

  void count(Instruction& instruction, double share, const IterationSamples& samples, bool ragged) {
    check_overflow(instruction, samples);
    if (!folds_when_unrolled(instruction) && !is_bookkeeping(instruction)) {
      LoopTree& home = *std::ranges::find(levels_, home_of(instruction), &Level::loop)->node;
      const OperationCounts own = operations_of(instruction);
      OperationCounts path = path_to(instruction);
      for (const Operation operation : all<Operation>()) {
        home.operations[operation] += share * own[operation];
        path[operation] += share * own[operation];
      }
      if (length_of(path) > length_of(home.path)) home.path = path;
      paths_[&instruction] = path;
      (instruction.getType()->isFloatTy() ? narrow_work_ : wide_work_) +=
          flops_of(own).si() * share * levels_.back().weight;
    }
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) count_call(*call, share);
    for (const MemoryAccess& access : accesses_of(instruction)) {
      if (!bindings_.inputs.contains(access.pointer)) count_access(access, share, samples, ragged);
    }
  }

  void count_call(llvm::CallBase& call, double share) {
    const CallKind kind = kind_of_call(call);
    if (kind == CallKind::barrier) levels_.back().node->barriers += share;
    if (kind < CallKind::input_output) return;
    const std::string name = callee_name(call);
    if (const auto seconds = facts_.call_seconds(name)) {
      tree_.in_calls += Seconds{*seconds * share * levels_.back().weight};
    } else if (kind == CallKind::input_output) {
      facts_.assume("printing and reading clocks take no time");
    } else {
      const bool recursive =
          call.getCalledFunction() != nullptr && !call.getCalledFunction()->isDeclaration();
      facts_.lack(line_of(call.getDebugLoc()),
                  recursive ? name + " is recursive" : name + " has no body among the files",
                  fmt::format("{}--call '{}=1us'", recursive ? "" : "its file, or ", name));
    }
  }

  void count_access(const MemoryAccess& access, double share, const IterationSamples& samples,
                    bool ragged) {
    const Line line = line_of(access.instruction->getDebugLoc());
    evaluator_.guess(access.pointer, samples.centre);
    lacks_inputs(line);
    const auto size = evaluator_.value(access.size, samples.centre);
    if (!size && !lacks_inputs(line) && !facts_.trips(line))
      facts_.lack(line, "the data decide how many bytes are copied",
                  fmt::format("--trips {}=1000", line.text()));
    const double bytes = size ? static_cast<double>(*size) : facts_.trips(line).value_or(8);
    LoopTree& node = *levels_.back().node;
    const auto* global =
        llvm::dyn_cast<llvm::GlobalVariable>(evaluator_.base(access.pointer, samples.centre));
    if (global != nullptr && global->getAddressSpace() == shared_address_space) {
      shared_.insert(global);
      node.shared_accesses +=
          share * addresses_.shared_cycles(access, bytes, samples, bindings_.launch);
      return;
    }
    // A GPU's constant memory delivers operands at no cost.
    if (share < rare || bytes <= 0 ||
        (global != nullptr && global->getAddressSpace() > shared_address_space))
      return;
    if (llvm::isa<llvm::MemIntrinsic>(access.instruction) && bytes > 64) {
      count_block(access, bytes, samples, line);
    } else if (!samples.centre.indices.empty()) {
      placed_[levels_.back().loop].emplace_back(access.instruction, node.touches.size());
      node.touches.push_back(addresses_.read(access, bytes, samples, ragged));
      (bytes <= 4 ? narrow_work_ : wide_work_) += 0.01 * share * levels_.back().weight;
    }
  }

  /// A block copy is a loop of its own, over words.
  void count_block(const MemoryAccess& access, double bytes, const IterationSamples& samples,
                   const Line& line) {
    Touch touch = addresses_.read(access, 8, samples, true);
    SourceArray& array = tree_.arrays[touch.array];
    array.bytes.include(array.bytes.low,
                        array.bytes.high + std::max(0.0, bytes - array.bytes.length()));
    touch.bytes.slopes.push_back(array.element);
    touch.row.slopes.push_back(0);
    std::vector<LoopTree>& inner = levels_.back().node->inner;
    if (access.writes)
      inner.push_back({.line = line, .trips = bytes / array.element, .implied = true, .lanes = 8});
    if (!inner.empty()) inner.back().touches.push_back(touch);
  }

  Program& program_;
  const LoopAnalyses& analyses_;
  llvm::ScalarEvolution& evolution_;
  const Bindings& bindings_;
  Facts& facts_;
  Evaluator evaluator_;
  FunctionTree tree_;
  AddressReader addresses_;
  llvm::ReversePostOrderTraversal<llvm::Function*> order_;
  std::vector<Level> levels_;
  /// Loops, from the current one inwards, that a directive covers.
  int declared_ = 0;
  std::set<const BasicBlock*> idle_;
  std::set<const llvm::GlobalVariable*> shared_;
  std::map<const Instruction*, const llvm::Loop*> homes_;
  std::map<const llvm::Value*, OperationCounts> paths_;
  std::set<const llvm::Value*> folded_;
  /// Each loop's accesses, with their positions among its touches.
  std::map<const llvm::Loop*, std::vector<std::pair<const Instruction*, std::size_t>>> placed_;
  double narrow_work_ = 0;
  double wide_work_ = 0;
};

}  // namespace

FunctionTree walk(Program& program, const Bindings& bindings, Facts& facts) {
  return Walker(program, bindings, facts).run();
}

}  // namespace hetcast
