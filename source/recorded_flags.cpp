#include "source/recorded_flags.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>

#include "formats/files.hpp"
#include "source/request.hpp"

namespace hetcast {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// The options that change the code, with folders made absolute.
Words meaningful(const Words& words, const fs::path& folder) {
  Words flags;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool apart = (word == "-I" || word == "-D" || word == "-U" || word == "-isystem" ||
                        word == "-include") &&
                       i + 1 < words.size();
    if (apart || word.starts_with("-I")) {
      const std::string value = apart ? words[++i] : word.substr(2);
      flags.insert(flags.end(), {apart ? word : "-I",
                                 word == "-D" || word == "-U" ? value : (folder / value).string()});
    } else if (shapes_code(word)) {
      flags.push_back(word);
    }
  }
  return flags;
}

}  // namespace

Words recorded_flags(const std::string& file, const std::string& named, Words& assumptions) {
  const fs::path source = fs::weakly_canonical(fs::absolute(file));
  fs::path database =
      fs::is_directory(named) ? fs::path(named) / "compile_commands.json" : fs::path(named);
  for (fs::path folder = source.parent_path(); database.empty() && folder.has_relative_path();
       folder = folder.parent_path()) {
    for (const fs::path& place : {folder / "build", folder}) {
      if (fs::exists(place / "compile_commands.json")) database = place / "compile_commands.json";
    }
  }
  if (database.empty()) return {};
  auto json = llvm::json::parse(read_text(database, 256 * mebibyte));
  if (!json)
    refuse("{}: {}; generate it again", database.string(), llvm::toString(json.takeError()));
  for (const llvm::json::Value& value :
       json->getAsArray() != nullptr ? *json->getAsArray() : llvm::json::Array{}) {
    const llvm::json::Object* entry = value.getAsObject();
    if (entry == nullptr) continue;
    const fs::path folder = entry->getString("directory").value_or("").str();
    if (fs::weakly_canonical(folder / entry->getString("file").value_or("").str()) != source)
      continue;
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> parts;
    llvm::cl::TokenizeGNUCommandLine(entry->getString("command").value_or(""), saver, parts);
    Words words(parts.begin(), parts.end());
    if (const llvm::json::Array* arguments = entry->getArray("arguments")) {
      for (const llvm::json::Value& word : *arguments)
        words.push_back(word.getAsString().value_or("").str());
    }
    assumptions.push_back(fmt::format("the flags of {} are those in {}", source.filename().string(),
                                      database.string()));
    return meaningful(words, folder);
  }
  if (!named.empty())
    refuse("{} has no command for \"{}\"; give its flags after --", database.string(), file);
  return {};
}

}  // namespace hetcast
