#include "formats/catalogue.hpp"

#include <map>
#include <mutex>

#include "data/embedded.hpp"
#include "formats/yaml.hpp"
#include "model/text.hpp"

namespace hetcast {

std::vector<std::string> catalogue_names(Shelf shelf) {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder == name_of(shelf)) names.emplace_back(file.name);
  }
  return names;
}

std::optional<Node> find_in_catalogue(Shelf shelf, std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.folder != name_of(shelf) || !same_ignoring_case(file.name, name)) continue;
    // Parsing takes far longer than a prediction, and a program may ask for thousands.
    static std::mutex mutex;
    static std::map<const EmbeddedFile*, Node> parsed;
    const std::scoped_lock lock(mutex);
    if (!parsed.contains(&file))
      parsed.emplace(&file, parse_yaml(file.text, fmt::format("built-in {}", file.name)));
    return parsed.at(&file);
  }
  return std::nullopt;
}

Node built_in(const Node& reference, Shelf shelf, std::string_view what) {
  return reference.as([&](const std::string& name) {
    auto document = find_in_catalogue(shelf, name);
    if (!document)
      refuse("unknown {} \"{}\"; {}", what, name, suggestion(name, catalogue_names(shelf)));
    return std::move(*document);
  });
}

Node find_document(const std::string& name, std::initializer_list<Shelf> shelves,
                   std::string_view what) {
  std::vector<std::string> known;
  for (const Shelf shelf : shelves) {
    if (auto document = find_in_catalogue(shelf, name)) return std::move(*document);
    for (std::string& entry : catalogue_names(shelf)) known.push_back(std::move(entry));
  }
  std::error_code unreadable;
  if (name.find_first_of("/.") != std::string::npos || std::filesystem::exists(name, unreadable))
    return read_yaml(name);
  refuse("unknown {} \"{}\"; {} (\"hetcast list\" shows all, and a file's path works too)", what,
         name, suggestion(name, known));
}

}  // namespace hetcast
