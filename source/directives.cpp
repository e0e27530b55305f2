#include "source/directives.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <fstream>

#include "model/text.hpp"

namespace hetcast {
namespace {

int read_directives(const Line& line) {
  std::vector<std::string> lines;
  std::ifstream file(line.file);
  for (std::string text; lines.size() < line.number && std::getline(file, text);)
    lines.push_back(lower_case(trim(text)));
  if (lines.empty()) return 0;
  if (llvm::Regex("^([a-z0-9_]+ *: *)?do +concurrent").match(lines.back()))
    return static_cast<int>(std::ranges::count(lines.back(), '='));
  // The directives, their continuations and any comments that stand right above the loop.
  std::string directives = lines.back();
  for (std::size_t i = lines.size() - 1; i-- > 0;) {
    const bool continued = i > 0 && lines[i - 1].ends_with('\\');
    if (!continued && !llvm::Regex(R"(^(#|!|[c*]\$omp|//|$))").match(lines[i])) break;
    if (!lines[i].starts_with("//") && (!lines[i].starts_with('!') || lines[i].starts_with("!$")))
      directives.insert(0, lines[i] + " ");
  }
  if (!llvm::Regex(
           R"((# *pragma +omp|[!c*]\$omp) +((target|teams|distribute|parallel) *)*(for|do|loop|taskloop)([^a-z_]|$))")
           .match(directives))
    return 0;
  llvm::SmallVector<llvm::StringRef> groups;
  return llvm::Regex(R"(collapse *\( *([1-9]))").match(directives, &groups) ? groups[1][0] - '0'
                                                                            : 1;
}

}  // namespace

int declared_loops(const Line& line) {
  static std::map<Line, int> known;
  const auto [entry, is_new] = known.try_emplace(line);
  if (is_new) entry->second = read_directives(line);
  return entry->second;
}

}  // namespace hetcast
