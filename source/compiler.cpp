#include "source/compiler.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "model/text.hpp"
#include "source/fortran_modules.hpp"
#include "source/preludes.hpp"
#include "source/recorded_flags.hpp"

namespace hetcast {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr unsigned compile_seconds = 120;

std::string extension_of(const std::string& file) {
  return lower_case(fs::path(file).extension().string());
}

bool has_prefix(const Words& flags, std::string_view prefix) {
  return std::ranges::any_of(flags,
                             [&](const std::string& flag) { return flag.starts_with(prefix); });
}

class Build {
 public:
  Build(llvm::LLVMContext& context, const SourceOptions& options, const Words& macros,
        bool keep_unused)
      : context_(context), options_(options), macros_(macros), keep_unused_(keep_unused) {
    llvm::SmallString<128> folder;
    if (llvm::sys::fs::createUniqueDirectory("hetcast", folder))
      fail("cannot make a temporary folder; check TMPDIR");
    scratch_ = folder.str().str();
  }
  Build(const Build&) = delete;
  Build& operator=(const Build&) = delete;
  ~Build() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  Compiled run() {
    // A Fortran file compiles once its modules have, so those that fail get another turn.
    for (Words left = options_.files; !left.empty();) {
      result_.diagnostics.clear();
      if (std::erase_if(left, [&](const std::string& file) { return add(file); }) > 0) continue;
      if (provide_modules(left)) continue;
      result_.module.reset();
      break;
    }
    if (result_.module) provide_assignment();
    return std::move(result_);
  }

 private:
  std::string scratch_file(const std::string& name, std::string_view text) {
    std::ofstream(scratch_ / name) << text;
    return scratch_ / name;
  }

  /// Returns whether the files that are `left` are worth another turn.
  bool provide_modules(Words& left) {
    const std::set<std::string> missing = missing_modules(result_.diagnostics);
    bool found = false;
    for (const std::string& module : missing) {
      if (!sought_.insert(module).second) continue;
      const std::string file = find_module(module, options_.files);
      const auto is_it = [&](const std::string& other) { return fs::equivalent(file, other); };
      if (file.empty()) {
        absent_.insert(module);
      } else if (std::ranges::none_of(left, is_it)) {
        left.insert(left.begin(), file);
        result_.assumptions.push_back(fmt::format("the module {} is that of {}", module, file));
        found = true;
      }
    }
    if (absent_.erase("mpi") > 0 && provide_mpi()) return true;
    for (const std::string& module : std::exchange(absent_, {})) {
      for (const std::string& file : left) found = leave_out_users(module, file) || found;
    }
    return found;
  }

  bool leave_out_users(const std::string& module, const std::string& file) {
    const bool copied = copies_.contains(file);
    const auto text = without_users_of(module, copied ? copies_[file] : file, options_.function);
    if (!text) return false;
    const std::string mark = fmt::format("#line 1 \"{}\"\n", fs::absolute(file).string());
    copies_[file] =
        scratch_file(fmt::format("copy{}{}", ++renamed_, fs::path(file).extension().string()),
                     (copied ? "" : mark) + *text);
    result_.assumptions.push_back(
        fmt::format("the procedures of {} that use the module {} are left out",
                    fs::path(file).filename().string(), module));
    return true;
  }

  /// The system's own module is for another compiler, but its constants serve any.
  bool provide_mpi() {
    return execute("flang-new",
                   {"-fsyntax-only", "-I", HETCAST_MPI_INCLUDE, "-module-dir", scratch_,
                    scratch_file("mpi.f90", "module mpi\ninclude 'mpif.h'\nend module\n")});
  }

  void provide_assignment() {
    llvm::Function* runtime = result_.module->getFunction("_FortranAAssign");
    const Words arguments{"-O3",
                          "-g",
                          "-Xclang",
                          "-disable-llvm-passes",
                          "-fno-strict-aliasing",
                          scratch_file("prelude.c", fortran_prelude)};
    if (runtime == nullptr || !translate("clang-19", arguments)) return;
    for (llvm::User* user : llvm::make_early_inc_range(runtime->users())) {
      auto* call = llvm::cast<llvm::CallInst>(user);
      llvm::IRBuilder<>(call).CreateCall(result_.module->getFunction("hetcast_assign"),
                                         {call->getArgOperand(0), call->getArgOperand(1)});
      call->eraseFromParent();
    }
  }

  /// Compiles, and links the result in. Returns whether the code compiled.
  bool translate(const std::string& compiler, Words arguments) {
    const std::string output = scratch_ / "unit.bc";
    arguments.insert(arguments.end(), {"-emit-llvm", "-c", "-o", output});
    if (!execute(compiler, arguments)) return false;
    llvm::SMDiagnostic problem;
    std::unique_ptr<llvm::Module> unit = llvm::parseIRFile(output, problem, context_);
    if (!unit)
      fail("cannot read what {} made: {}; leave out unusual flags", compiler,
           problem.getMessage().str());
    link(std::move(unit));
    return true;
  }

  bool execute(const std::string& compiler, const Words& arguments) {
    const std::string program = std::string(HETCAST_LLVM_TOOLS "/") + compiler;
    if (!fs::exists(program))
      fail("{} is missing; install {}", program, compiler == "flang-new" ? "flang-19" : compiler);
    std::vector<llvm::StringRef> words{program};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const std::string log = scratch_file("log", "");
    const int status = llvm::sys::ExecuteAndWait(program, words, std::nullopt, {{""}, {""}, {log}},
                                                 compile_seconds);
    std::ifstream lines(log);
    for (std::string line; status != 0 && std::getline(lines, line);) {
      if (!line.starts_with("BISECT:")) result_.diagnostics += line + '\n';
    }
    if (status < 0)
      fail("{} crashed, or took over {} s\n{}", program, compile_seconds, result_.diagnostics);
    return status == 0;
  }

  Words user_flags(const std::string& file) {
    Words flags = options_.flags.empty()
                      ? recorded_flags(file, options_.compile_commands, result_.assumptions)
                      : options_.flags;
    std::string level = "-O0";
    for (const std::string& flag : flags) level = flag.starts_with("-O") ? flag : level;
    if (level == "-O0") {
      if (!has_prefix(flags, "-march=") && !has_prefix(flags, "-mcpu=") &&
          extension_of(file) != ".cu")
        flags.emplace_back("-march=native");
      result_.vectors.native = std::ranges::contains(flags, "-march=native");
      flags.emplace_back("-O3");
      result_.assumptions.emplace_back(
          "the code is built with -O3 for the CPU that runs it (give your flags after --)");
    } else if (level != "-O3" && level != "-Ofast") {
      result_.optimisation = level == "-O1" || level == "-O" || level == "-Og" ? 1 : 2;
    }
    if (has_prefix(flags, "-fno-vectorize")) result_.optimisation = 1;
    result_.vectors.library = has_prefix(flags, "-fveclib=") && !has_prefix(flags, "-fveclib=none");
    // Threading directives are read from the text, so that loops stay in their function.
    if (std::erase_if(flags,
                      [](const std::string& flag) {
                        return flag.starts_with("-fopenmp") || flag == "-qopenmp";
                      }) > 0 &&
        !is_fortran(file))
      flags.emplace_back("-D_OPENMP=201811");
    for (const std::string& macro : macros_) flags.push_back("-D" + macro);
    return flags;
  }

  Words language_flags(const std::string& file) {
    if (is_fortran(file))
      return {"-cpp",        "-fno-version-loops-for-stride",
              "-mllvm",      "-opt-bisect-limit=0",
              "-module-dir", scratch_,
              "-I",          HETCAST_MPI_INCLUDE};
    Words flags{"-w",
                "-fno-color-diagnostics",
                "-fstandalone-debug",
                "-Xclang",
                "-disable-llvm-passes",
                "-idirafter",
                HETCAST_MPI_INCLUDE};
    flags.insert(flags.end(), {"-MMD", "-MF", scratch_ / "headers"});
    if (keep_unused_) flags.emplace_back("-femit-all-decls");
    if (extension_of(file) != ".c") flags.emplace_back("-std=gnu++20");
    if (extension_of(file) != ".cu") {
      flags.insert(flags.end(), {"-fopenmp-simd", "-x", extension_of(file) == ".c" ? "c" : "c++"});
      return flags;
    }
    for (const char* header :
         {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h"})
      scratch_file(header, "");
    flags.insert(flags.end(),
                 {"-x", "cuda", "--cuda-device-only", "--cuda-gpu-arch=sm_80",
                  "--cuda-feature=+ptx80", "--cuda-noopt-device-debug", "-nocudainc", "-nocudalib",
                  "-I", scratch_, "-include", scratch_file("prelude.h", cuda_prelude)});
    return flags;
  }

  bool add(const std::string& file) {
    if (!fs::is_regular_file(file)) refuse("there is no file \"{}\"; check the path", file);
    Words arguments = language_flags(file);
    std::ranges::move(user_flags(file), std::back_inserter(arguments));
    std::string input = file.starts_with('-') || file.starts_with('@') ? "./" + file : file;
    if (copies_.contains(file)) {
      arguments.insert(arguments.end(), {"-I", fs::absolute(file).parent_path()});
      input = copies_[file];
    }
    if (options_.function.ends_with('>') && file == options_.files.front()) {
      // Taking a template's address instantiates it.
      arguments.insert(arguments.end(), {"-include", input});
      input =
          scratch_file("instance.cpp", fmt::format("{}auto hetcast_instance = &{};\n",
                                                   extension_of(file) == ".cu" ? "__device__ " : "",
                                                   options_.function));
    }
    arguments.insert(arguments.end(), {"-g", input});
    if (!translate(is_fortran(file) ? "flang-new" : "clang-19", arguments)) return false;
    result_.files.push_back(file);
    std::ifstream headers(scratch_ / "headers");
    std::copy(std::istream_iterator<std::string>(headers), {}, std::back_inserter(result_.files));
    return true;
  }

  void link(std::unique_ptr<llvm::Module> unit) {
    if (!result_.module) {
      result_.module = std::move(unit);
      return;
    }
    // The linker drops what nothing uses, and stops at a name that is defined twice, such as main.
    for (llvm::GlobalValue& value : unit->global_values()) {
      const llvm::GlobalValue* other = result_.module->getNamedValue(value.getName());
      if (value.isDeclaration() || value.hasAppendingLinkage()) continue;
      if (value.hasLocalLinkage())
        value.setName(value.getName() + "." + std::to_string(++renamed_));
      const bool repeats = !value.hasLocalLinkage() && other != nullptr && !other->isDeclaration();
      value.setLinkage(repeats ? llvm::GlobalValue::LinkOnceAnyLinkage
                               : llvm::GlobalValue::WeakAnyLinkage);
    }
    unit->setTargetTriple(result_.module->getTargetTriple());
    if (llvm::Linker::linkModules(*result_.module, std::move(unit)))
      refuse("the files do not link together; name fewer");
  }

  llvm::LLVMContext& context_;
  const SourceOptions& options_;
  const Words& macros_;
  bool keep_unused_;
  /// Fortran modules that were looked for, and those of them that no file defines.
  std::set<std::string> sought_;
  std::set<std::string> absent_;
  /// What is compiled in place of a file.
  std::map<std::string, std::string> copies_;
  int renamed_ = 0;
  fs::path scratch_;
  Compiled result_;
};

}  // namespace

bool is_fortran(const std::string& file) { return extension_of(file).starts_with(".f"); }

bool mentions(const Compiled& compiled, const std::string& name) {
  const llvm::Regex word("(^|[^A-Za-z0-9_])" + llvm::Regex::escape(name) + "([^A-Za-z0-9_]|$)");
  return std::ranges::any_of(compiled.files, [&](const std::string& file) {
    std::string text;
    std::getline(std::ifstream(file), text, '\0');
    return word.match(text);
  });
}

Compiled compile(llvm::LLVMContext& context, const SourceOptions& options, const Words& macros,
                 bool keep_unused) {
  return Build(context, options, macros, keep_unused).run();
}

}  // namespace hetcast
