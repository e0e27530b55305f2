// Turns one function of the user's code into workloads. The code is compiled, and never run.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LLVMContext.h>

#include <cmath>

#include "calibrate/helper_protocol.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "source/compiler.hpp"
#include "source/definitions.hpp"
#include "source/entry.hpp"
#include "source/ladder.hpp"
#include "source/walker.hpp"
#include "source/workload_writer.hpp"

namespace hetcast {
namespace {

/// The function, compiled and ready to be walked.
struct Prepared {
  Compiled compiled;
  llvm::Function* entry = nullptr;
  std::map<Line, Vectorised> vectorised;
  std::unique_ptr<Inputs> inputs;
};

/// Later errors mostly follow from the first few.
[[noreturn]] void refuse_code(const Compiled& compiled) {
  constexpr std::size_t most_lines = 18;
  const auto lines = split(trim(compiled.diagnostics), '\n');
  const std::vector<std::string> shown(
      lines.begin(),
      lines.begin() + static_cast<std::ptrdiff_t>(std::min(lines.size(), most_lines)));
  refuse(
      "the code does not compile; correct it, add the files of its modules, or give its macros "
      "with -D and its flags after --\n{}{}",
      join(shown, "\n"), lines.size() > most_lines ? "\n..." : "");
}

class Analysis {
 public:
  explicit Analysis(SourceRequest request)
      : request_(std::move(request)),
        code_(request_.code),
        fortran_(is_fortran(code_.files.front())),
        definitions_(split_facts(request_.variants.at(0), "-D")) {}

  void answer(Node& message) {
    const Prepared prepared = prepare();

    const LoopAnalyses analyses = analyse_loops(*prepared.entry);
    Program program{*prepared.entry, analyses, *prepared.inputs, prepared.vectorised,
                    prepared.compiled.vectors};
    Node variants{.kind = Node::Kind::list};
    for (const std::vector<std::string>& variant : request_.variants) {
      Node& entry = variants.children.emplace_back(Node::map());
      try {
        entry = describe(program, split_facts(variant, "-D"), prepared.compiled.assumptions);
      } catch (const InputError& error) {
        entry.set("refusal", Node::of(error.what()));
      }
    }
    message.set("variants", std::move(variants));
  }

 private:
  Node describe(Program& program, const Definitions& values,
                const std::vector<std::string>& assumptions) {
    Facts facts(code_);
    for (const std::string& sentence : assumptions) facts.assume(sentence);
    // A size or an offset can decide whether iterations meet.
    program.dependences.clear();
    const FunctionTree tree = walk_with(program, values, facts);
    facts.check(code_.function);
    if (tree.arrays.size() > 1) facts.assume("distinct arrays do not overlap");
    Node entry = documents(tree);
    entry.set("nests", write_nests(tree));
    entry.set("assumptions", list_of_texts(facts.assumptions()));
    if (request_.ladder) entry.set("ladder", ladder(program, tree));
    return entry;
  }

  [[nodiscard]] Node documents(const FunctionTree& function) const {
    Node both = Node::map();
    both.set("as_written", write_workload(code_.function, function, Threading::as_written));
    both.set("ported", write_workload(code_.function, function, Threading::ported));
    return both;
  }

  /// A changed macro needs the compiler again; which loops it vectorises is taken to stay.
  FunctionTree walk_with(Program& program, const Definitions& values, Facts& facts) {
    if (std::ranges::all_of(macros_, [&](const std::string& name) {
          return values.at(name) == definitions_.at(name);
        }))
      return walk(program, bindings(program, values, facts), facts);
    const Prepared again = compile_with(macros_, values, false);
    if (again.entry == nullptr) refuse_code(again.compiled);
    const LoopAnalyses analyses = analyse_loops(*again.entry);
    Program other{*again.entry, analyses, *again.inputs, program.vectorised, program.vectors};
    return walk(other, bindings(other, values, facts), facts);
  }

  Prepared compile_with(const std::set<std::string>& names, const Definitions& values,
                        bool vectorise = true) {
    std::vector<std::string> macros;
    for (const std::string& name : names) {
      // 1e6 would make a size a double.
      const std::optional<double> number = plain_number(values.at(name));
      macros.push_back(name + "=" +
                       (number && *number >= 1000 && *number == std::floor(*number)
                            ? fmt::format("{:.0f}", *number)
                            : values.at(name)));
    }
    Prepared prepared;
    for (;; keep_unused_ = true) {
      prepared.compiled = compile(context_, code_, macros, keep_unused_);
      if (!prepared.compiled.module) return prepared;
      prepared.entry = find_function(*prepared.compiled.module, code_.function, fortran_);
      if (prepared.entry != nullptr || keep_unused_) break;
    }
    if (prepared.entry == nullptr) {
      refuse(
          "there is no function \"{}\" with a body in {}; {} (name a template with its arguments, "
          "as in 'f<double>')",
          code_.function, join(code_.files, ", "),
          suggestion(code_.function, function_names(*prepared.compiled.module)));
    }
    isolate(*prepared.entry);

    if (vectorise) {
      prepared.vectorised =
          vectorised_loops(*prepared.compiled.module, prepared.compiled.optimisation);
    }
    flatten(*prepared.entry);
    prepared.inputs = std::make_unique<Inputs>(*prepared.entry, fortran_);
    return prepared;
  }

  /// A name is a macro if the code does not compile without it, or if it names no variable.
  Prepared prepare() {
    Prepared prepared = compile_with({}, definitions_);
    while (prepared.entry == nullptr) {
      const std::string diagnostics = lower_case(prepared.compiled.diagnostics);
      const std::size_t known = macros_.size();
      for (const auto& [name, value] : definitions_) {
        const bool capitals = std::ranges::none_of(
            name, [](unsigned char letter) { return std::islower(letter) != 0; });
        if (diagnostics.find("'" + lower_case(name) + "'") != std::string::npos ||
            (capitals && (fortran_ || diagnostics.contains("#error"))))
          macros_.insert(name);
      }
      if (macros_.size() == known) refuse_code(prepared.compiled);
      prepared = compile_with(macros_, definitions_);
    }
    std::vector<std::string> unknown;
    for (const auto& [name, value] : definitions_) {
      if (!names_a_variable(name, *prepared.inputs, fortran_) && macros_.insert(name).second)
        unknown.push_back(name);
    }
    if (unknown.empty()) return prepared;
    for (const std::string& name : unknown) {
      if (!mentions(prepared.compiled, name))
        refuse("\"-D {}\" names no variable that {} uses, and no macro; {}", name, code_.function,
               suggestion(name, prepared.inputs->names()));
    }
    Prepared with_macros = compile_with(macros_, definitions_);
    if (with_macros.entry == nullptr) {
      refuse("{} takes or reads no variable \"{}\", and as a macro it breaks the code; {}",
             code_.function, join(unknown, "\", \""),
             suggestion(unknown[0], prepared.inputs->names()));
    }
    return with_macros;
  }

  Bindings bindings(const Program& program, const Definitions& definitions, Facts& facts) const {
    Bindings bound = bind_inputs(definitions, program.inputs, fortran_, facts);
    const bool cuda = program.entry.getParent()->getTargetTriple().starts_with("nvptx");
    if (cuda == code_.grid.empty() || cuda == code_.block.empty()) {
      refuse("{}", cuda ? "a CUDA kernel needs its launch; add --grid and --block, such as --grid "
                          "4096 --block 256"
                        : "--grid and --block go with a CUDA kernel in a .cu file; leave them out");
    }
    for (const auto& [option, text] :
         {std::pair{"--grid", code_.grid}, std::pair{"--block", code_.block}}) {
      if (!cuda) break;
      std::vector<Whole> extents = parse_extents(text, option);
      if (extents.size() > 3 || std::ranges::min(extents) < 1)
        refuse("\"{} {}\" is not a launch; give one to three counts, such as 64,64", option, text);
      extents.resize(3, 1);
      bound.launch.insert(bound.launch.end(), extents.rbegin(), extents.rend());
    }
    return bound;
  }

  Node ladder(Program& program, const FunctionTree& tree) {
    Node rungs{.kind = Node::Kind::list};
    if (!code_.grid.empty()) return rungs;
    const auto at = [&](const Definitions& values) {
      Facts facts(code_);
      return walk_with(program, values, facts);
    };
    for (const auto& [sizes, function] : size_ladder(tree, definitions_, macros_, at)) {
      Node& entry = rungs.children.emplace_back(documents(function));
      entry.set("sizes", Node::map());
      for (const auto& [name, size] : sizes)
        entry["sizes"].set(name, Node::of(std::to_string(size)));
    }
    return rungs;
  }

  llvm::LLVMContext context_;
  SourceRequest request_;
  const SourceOptions& code_;
  bool fortran_;
  Definitions definitions_;
  /// The definitions that go to the compiler.
  std::set<std::string> macros_;
  /// The function is one that nothing calls, which a compiler would drop.
  bool keep_unused_ = false;
};

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)},
                        [](const hetcast::Node& request, hetcast::Node& answer) {
                          hetcast::Analysis(hetcast::read_request(request)).answer(answer);
                        });
}
