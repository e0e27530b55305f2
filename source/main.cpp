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

class Analysis {
 public:
  explicit Analysis(SourceRequest request)
      : request_(std::move(request)),
        code_(request_.code),
        fortran_(is_fortran(code_.files.front())),
        definitions_(split_facts(request_.definitions, "-D")) {}

  void answer(Node& message) {
    const Prepared prepared = prepare();

    const LoopAnalyses analyses = analyse_loops(*prepared.entry);
    Program program{*prepared.entry, analyses, *prepared.inputs, prepared.vectorised};
    Facts facts(code_);
    for (const std::string& sentence : prepared.compiled.assumptions) facts.assume(sentence);
    const FunctionTree tree = walk(program, bindings(program, definitions_, facts), facts);
    facts.check(code_.function);
    if (tree.arrays.size() > 1) facts.assume("distinct arrays do not overlap");
    message.set("as_written", write_workload(code_.function, tree, Threading::as_written));
    message.set("ported", write_workload(code_.function, tree, Threading::ported));
    message.set("nests", write_nests(tree));
    message.set("assumptions", list_of_texts(facts.assumptions()));
    if (request_.ladder) message.set("ladder", ladder(program, tree));
    Node variants{.kind = Node::Kind::list};
    for (const std::vector<std::string>& variant : request_.variants) {
      const auto function = walk_with(program, split_facts(variant, "-D"));
      variants.children.push_back(function ? documents(*function) : Node::map());
    }
    message.set("variants", std::move(variants));
  }

 private:
  [[nodiscard]] Node documents(const FunctionTree& function) const {
    Node both = Node::map();
    both.set("as_written", write_workload(code_.function, function, Threading::as_written));
    both.set("ported", write_workload(code_.function, function, Threading::ported));
    return both;
  }

  /// The function at other values, or none if the code does not allow them. A changed macro needs
  /// the compiler again; which loops it vectorises is taken to stay.
  std::optional<FunctionTree> walk_with(Program& program, const Definitions& values) {
    Facts facts(code_);
    try {
      if (std::ranges::all_of(macros_, [&](const std::string& name) {
            return values.at(name) == definitions_.at(name);
          }))
        return walk(program, bindings(program, values, facts), facts);
      const Prepared again = compile_with(macros_, values, false);
      if (again.entry == nullptr) return std::nullopt;
      const LoopAnalyses analyses = analyse_loops(*again.entry);
      Program other{*again.entry, analyses, *again.inputs, program.vectorised};
      return walk(other, bindings(other, values, facts), facts);
    } catch (const InputError&) {
      return std::nullopt;
    }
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
    for (const bool keep_unused : {false, true}) {
      prepared.compiled = compile(context_, code_, macros, keep_unused);
      if (!prepared.compiled.module) return prepared;
      prepared.entry = find_function(*prepared.compiled.module, code_.function, fortran_);
      if (prepared.entry != nullptr) break;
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
      if (macros_.size() == known)
        refuse("the code does not compile; correct it, or give its flags after --\n{}",
               trim(prepared.compiled.diagnostics));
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

  /// The workload with the definitions that size its arrays scaled by powers of two, small first.
  Node ladder(Program& program, const FunctionTree& tree) {
    const auto bytes_of = [](const FunctionTree& function) {
      double sum = 0;
      for (const SourceArray& array : function.arrays)
        sum += array.bytes.length() * std::max(1.0, array.rows.length());
      return sum;
    };
    const auto at = [&](const std::vector<std::string>& names, double factor,
                        Definitions& scaled) -> std::optional<FunctionTree> {
      scaled = definitions_;
      try {
        for (const std::string& name : names) {
          std::vector<std::string> extents;
          for (const Whole extent : parse_extents(scaled[name], name))
            extents.push_back(
                fmt::format("{:.0f}", std::ceil(factor * static_cast<double>(extent))));
          scaled[name] = join(extents, "x");
        }
      } catch (const InputError&) {
        return std::nullopt;  // it is no size
      }
      return walk_with(program, scaled);
    };
    Definitions scaled;
    std::vector<std::string> sizes;

    for (const auto& [name, value] : definitions_) {
      const auto smaller = at({name}, 0.5, scaled);
      if (smaller && bytes_of(*smaller) < 0.97 * bytes_of(tree) &&
          parse_extents(value, name)[0] >= 8)
        sizes.push_back(name);
    }
    // A loop's bound and its array's extent must grow together.
    for (const auto& [name, value] : definitions_) {
      const auto same = [&, text = value](const std::string& size) {
        return definitions_.at(size) == text;
      };
      if (!std::ranges::contains(sizes, name) && std::ranges::any_of(sizes, same) &&
          at({name}, 1, scaled))
        sizes.push_back(name);
    }
    Node rungs{.kind = Node::Kind::list};
    if (sizes.empty() || !code_.grid.empty()) return rungs;
    // Each rung has 2^step times the data of the last, from a few KiB to beyond any GPU.
    const auto is_macro = [&](const std::string& name) { return macros_.contains(name); };
    const int step = std::ranges::any_of(sizes, is_macro) ? 5 : 3;
    const double growth =
        std::max(1.0, std::log2(bytes_of(tree) / bytes_of(at(sizes, 0.5, scaled).value_or(tree))));
    const double factor = std::exp2(step / growth);
    for (int rung = static_cast<int>(std::floor(std::log2(4096 / bytes_of(tree)) / step));
         std::exp2(step * rung) * bytes_of(tree) < 3e11; ++rung) {
      const auto function = at(sizes, std::pow(factor, rung), scaled);
      if (!function || function->body.inner.empty() || function->arrays.empty()) continue;
      Node& entry = rungs.children.emplace_back(documents(*function));
      entry.set("sizes", Node::map());
      for (const std::string& name : sizes)
        entry["sizes"].set(name, Node::of(std::to_string(parse_extents(scaled[name], name)[0])));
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
};

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)},
                        [](const hetcast::Node& request, hetcast::Node& answer) {
                          hetcast::Analysis(hetcast::read_request(request)).answer(answer);
                        });
}
