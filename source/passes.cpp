#include "source/passes.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <filesystem>

namespace hetcast {
namespace {

struct Passes {
  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager calls;
  llvm::ModuleAnalysisManager modules;

  explicit Passes(llvm::TargetMachine* target = nullptr) : builder(target) {
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(calls);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, calls, modules);
  }

  void run(llvm::Module& module, const std::string& pipeline) {
    llvm::ModulePassManager manager;
    llvm::cantFail(builder.parsePassPipeline(manager, pipeline));
    manager.run(module, modules);
  }
};

struct RemarkListener : llvm::DiagnosticHandler {
  std::map<Line, Vectorised>& found;

  explicit RemarkListener(std::map<Line, Vectorised>& loops) : found(loops) {}
  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override {
    return pass == "loop-vectorize";
  }

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    const auto* remark = llvm::dyn_cast<llvm::OptimizationRemark>(&info);
    if (remark == nullptr || remark->getPassName() != "loop-vectorize" ||
        !remark->isLocationAvailable())
      return true;
    const Line place{std::filesystem::path(remark->getAbsolutePath()).filename(),
                     remark->getLocation().getLine()};
    for (const auto& argument : remark->getArgs()) {
      // A scalable width reads "vscale x 4".
      const std::string number = argument.Val.substr(argument.Val.rfind(' ') + 1);
      if (argument.Key == "VectorizationFactor") found[place].lanes = std::stoi(number);
      if (argument.Key == "InterleaveCount") found[place].interleave = std::stoi(number);
    }
    return true;
  }
};

}  // namespace

void run_passes(llvm::Module& module, const std::string& pipeline) {
  Passes().run(module, pipeline);
}

std::map<Line, Vectorised> vectorised_loops(const llvm::Module& module, int optimisation) {
  llvm::InitializeNativeTarget();
  // Arm can add a vector's lanes in order, which counts as vectorised but is one chain still.
  static const bool parsed = llvm::cl::ParseCommandLineOptions(
      2, std::array{"", "-force-ordered-reductions=false"}.data());
  expects(parsed, "LLVM knows the option");
  std::string unknown;
  const llvm::Target* target =
      llvm::TargetRegistry::lookupTarget(module.getTargetTriple(), unknown);
  std::map<Line, Vectorised> found;
  if (target == nullptr || optimisation < 2) return found;
  const std::unique_ptr<llvm::TargetMachine> machine(
      target->createTargetMachine(module.getTargetTriple(), "", "", {}, std::nullopt));
  const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  // A loop that becomes a call of memcpy is as wide as one that is vectorised, but says nothing.
  for (llvm::Function& function : *copy) {
    for (const char* name : {"no-builtin-memcpy", "no-builtin-memmove", "no-builtin-memset"})
      function.addFnAttr(name);
  }
  llvm::LLVMContext& context = module.getContext();
  context.setDiagnosticHandler(std::make_unique<RemarkListener>(found));
  Passes(machine.get()).run(*copy, fmt::format("default<O{}>", optimisation));
  context.setDiagnosticHandler(std::make_unique<llvm::DiagnosticHandler>());
  return found;
}

LoopAnalyses analyse_loops(llvm::Function& function) {
  const auto passes = std::make_shared<Passes>();
  llvm::FunctionAnalysisManager& results = passes->functions;
  return {passes, results.getResult<llvm::LoopAnalysis>(function),
          results.getResult<llvm::DominatorTreeAnalysis>(function),
          results.getResult<llvm::ScalarEvolutionAnalysis>(function)};
}

Line line_of(const llvm::DebugLoc& place) {
  Line line;
  for (const llvm::DILocation* at = place.get(); at != nullptr; at = at->getInlinedAt()) {
    line = {(std::filesystem::path(at->getDirectory().str()) / at->getFilename().str())
                .lexically_normal(),
            at->getLine()};
    if (line.number > 0 && !line.file.starts_with("/usr/") &&
        std::filesystem::path(line.file).stem() != "prelude")
      break;
  }
  return line;
}

Line line_of(const llvm::Loop& loop) {
  Line line = line_of(loop.getStartLoc());
  // The loops that flang makes for an intrinsic have no place, but what comes before them has.
  for (const llvm::BasicBlock* block = loop.getHeader()->getPrevNode();
       block != nullptr && line.number == 0; block = block->getPrevNode()) {
    for (const llvm::Instruction& step : llvm::reverse(*block))
      line = line.number == 0 ? line_of(step.getDebugLoc()) : line;
  }
  return line;
}

}  // namespace hetcast
