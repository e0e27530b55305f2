#include "source/fortran_modules.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "model/text.hpp"
#include "source/compiler.hpp"

namespace hetcast {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_of(const fs::path& file) {
  std::vector<std::string> lines;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string statement_in(const std::string& line) {
  return lower_case(trim(std::string_view(line).substr(0, line.find('!'))));
}

/// A folder that cannot be read has none.
std::vector<fs::directory_entry> entries_of(const fs::path& folder) {
  std::error_code unreadable;
  return {fs::directory_iterator(folder, unreadable), {}};
}

std::vector<std::string> definers_in(const std::set<fs::path>& folders, const std::string& module) {
  const auto defines = [&](const std::string& line) {
    const std::string statement = statement_in(line);
    return statement.starts_with("module") && trim(statement.substr(6)) == module;
  };
  std::vector<std::string> found;
  for (const fs::path& folder : folders) {
    for (const fs::directory_entry& entry : entries_of(folder)) {
      if (std::error_code unreadable; is_fortran(entry.path()) &&
                                      entry.is_regular_file(unreadable) &&
                                      std::ranges::any_of(lines_of(entry), defines))
        found.push_back(fs::proximate(entry));
    }
  }
  return found;
}

}  // namespace

std::set<std::string> missing_modules(const std::string& diagnostics) {
  const llvm::Regex complaint("file for module '([a-z0-9_]+)'");
  std::set<std::string> modules;
  for (const std::string_view line : split(diagnostics, '\n')) {
    if (llvm::SmallVector<llvm::StringRef> groups; complaint.match(line, &groups))
      modules.insert(groups[1].str());
  }
  return modules;
}

std::string find_module(const std::string& module, const std::vector<std::string>& files) {
  std::array<std::set<fs::path>, 3> places;
  for (const std::string& file : files) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(file)).parent_path();
    places[0].insert(folder);
    places[1].insert(folder.parent_path());
  }
  for (const std::set<fs::path>& folders : {places[0], places[1]}) {
    for (const fs::path& folder : folders) {
      for (const fs::directory_entry& entry : entries_of(folder)) {
        if (std::error_code unreadable; entry.is_directory(unreadable)) places[2].insert(entry);
      }
    }
  }
  for (const std::set<fs::path>& folders : places) {
    if (const auto found = definers_in(folders, module); !found.empty())
      return found.size() == 1 ? found[0] : "";
  }
  return {};
}

std::optional<std::string> without_users_of(const std::string& module, const std::string& file,
                                            const std::string& kept) {
  const llvm::Regex start(R"(^([a-z0-9_()=*, ]+ )?(subroutine|function) +([a-z][a-z0-9_]*))");
  const llvm::Regex end("^end *(subroutine|function|$)");
  const llvm::Regex use("^use[ :]+" + module + " *(,|$)");
  struct Procedure {
    std::size_t first_line;
    std::string name;
    bool uses = false;
  };
  std::vector<std::string> lines = lines_of(file);
  std::vector<Procedure> open;
  bool changed = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string statement = statement_in(lines[i]);
    if (end.match(statement) && !open.empty()) {
      for (std::size_t line = open.back().first_line; open.back().uses && line <= i; ++line)
        lines[line].clear();
      changed = changed || open.back().uses;
      open.pop_back();
    } else if (llvm::SmallVector<llvm::StringRef> groups; start.match(statement, &groups)) {
      open.push_back({i, groups[3].str()});
    } else if (use.match(statement)) {
      if (open.empty() || same_ignoring_case(open.back().name, kept)) return std::nullopt;
      open.back().uses = true;
    }
  }
  return changed ? std::optional(join(lines, "\n") + '\n') : std::nullopt;
}

}  // namespace hetcast
