#include "api/source_steps.hpp"

#include <algorithm>

#include "formats/workload_file.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

/// The steps that name a source function, in the order of the document.
void find_source_steps(Node& node, std::vector<Node*>& steps) {
  if (node.find("kernel") != nullptr && node.find("source") != nullptr) {
    steps.push_back(&node);
    return;
  }
  for (Node& child : node.children) find_source_steps(child, steps);
}

std::vector<Node*> source_steps(Node& document) {
  std::vector<Node*> steps;
  if (document.find("steps") != nullptr) find_source_steps(document["steps"], steps);
  return steps;
}

std::vector<std::string> facts_of(const Node* map) {
  std::vector<std::string> facts;
  if (map == nullptr) return facts;
  for (const Node& entry : map->entries()) facts.push_back(entry.key + "=" + entry.text());
  return facts;
}

/// A workload file may be someone else's, and other flags can make a compiler run or write
/// anything.
void check_flags(const std::vector<std::string>& flags, const Node& step) {
  for (const std::string& flag : flags) {
    if (!shapes_code(flag))
      refuse(
          "{}: \"{}\" is not allowed in a workload file; use flags such as -DNAME=1, -Ifolder, "
          "-O2, -march=native and -ffast-math",
          step.place(), flag);
  }
}

/// Gives the arrays of an analysed function the names that they have in the workload.
void rename_arrays(Node& node, const std::map<std::string, std::string>& prefixes) {
  for (Node& child : node.children) rename_arrays(child, prefixes);
  const std::size_t bracket = node.scalar.find('[');
  if (bracket != std::string::npos && prefixes.contains(node.scalar.substr(0, bracket)))
    node.scalar.replace(0, bracket, prefixes.at(node.scalar.substr(0, bracket)));
}

void name_steps(Node& node, const std::string& name) {
  for (Node& child : node.children) name_steps(child, name);
  if (node.key == "kernel") node.scalar.insert(0, name);
}

void keep_on_host(Node& node) {
  for (Node& child : node.children) keep_on_host(child);
  if (node.find("kernel") != nullptr) node.set("on", Node::of("cpu"));
}

std::span<const Node> arguments_of(const Node& step) {
  const Node* with = step.find("with");
  return with != nullptr ? with->entries() : std::span<const Node>{};
}

SourceOptions read_code(const Node& step) {
  Keys keys(step);
  const std::string name = keys.text("kernel");
  SourceOptions code{.files = texts_of(&keys.required("source")),
                     .function = keys.text("function"),
                     .flags = texts_of(keys.optional("flags")),
                     .trips = facts_of(keys.optional("trips")),
                     .branches = facts_of(keys.optional("branches")),
                     .calls = facts_of(keys.optional("calls")),
                     .windows = facts_of(keys.optional("windows")),
                     .grid = keys.text("grid"),
                     .block = keys.text("block")};
  check_flags(code.flags, step);
  if (code.function.empty()) code.function = name;
  const std::filesystem::path folder = std::filesystem::path(*step.file).parent_path();
  for (std::string& file : code.files) file = folder / file;
  // A folder of headers is sought beside the workload too.
  for (const std::string& flag : texts_of(step.find("flags"))) {
    if (flag.starts_with("-I") && flag.size() > 2 && !folder.empty())
      code.flags.push_back("-I" + (folder / flag.substr(2)).string());
  }
  for (const char* key : {"with", "arrays", "on", "when"}) keys.optional(key);
  keys.finish();
  return code;
}

/// The workload at one size, while its steps are replaced.
class Expansion {
 public:
  Expansion(const Node& document, const Workload& outline, std::span<const double> values)
      : subject_{document, document, true}, outline_(outline), values_(values) {}

  /// Puts the analysed `function` in place of the first step that still names one.
  void replace(const Node& step, const Subject& function, std::size_t position) {
    if (!subject_.failure.empty()) return;
    try {
      if (!function.failure.empty()) refuse("{}: {}", step.place(), function.failure);
      const Node* arrays = function.ported.find("arrays");
      const auto prefixes = map_arrays(step, arrays != nullptr ? *arrays : Node{}, position);
      put(subject_.as_written, step, *function.as_written.find("steps"), prefixes);
      put(subject_.ported, step, *function.ported.find("steps"), prefixes);
    } catch (const InputError& error) {
      subject_.failure = error.what();
    }
    for (const PortedNest& nest : function.nests)
      subject_.nests.emplace_back(nest).name.insert(0, step.find("kernel")->text() + " at ");
    for (const std::string& sentence : function.assumptions) {
      if (!std::ranges::contains(subject_.assumptions, sentence))
        subject_.assumptions.push_back(sentence);
    }
  }

  Subject finish() {
    for (Node* document : {&subject_.as_written, &subject_.ported}) {
      if (own_arrays_.empty()) break;
      (*document)["arrays"].kind = Node::Kind::map;
      (*document)["arrays"].children.append_range(own_arrays_);
    }
    return std::move(subject_);
  }

 private:
  static void put(Node& document, const Node& step, Node steps,
                  const std::map<std::string, std::string>& prefixes) {
    rename_arrays(steps, prefixes);
    if (const Node* on = step.find("on");
        on != nullptr && choose(on->text(), spellings("any", "cpu"), "place") == 1)
      keep_on_host(steps);
    name_steps(steps, step.find("kernel")->text() + " at ");
    Node& place = *source_steps(document).front();
    place = Node::map();
    place.set("sequence", std::move(steps));
    if (const Node* condition = step.find("when")) place.set("when", *condition);
  }

  /// An argument is the shared array that the step maps it to, or that has its name; or else its
  /// own.
  std::map<std::string, std::string> map_arrays(const Node& step, const Node& arrays,
                                                std::size_t position) {
    const Node* given = step.find("arrays");
    std::map<std::string, std::string> prefixes;
    for (Node array : arrays.children) {
      const Node* mapped = given != nullptr ? given->find(array.key) : nullptr;
      const std::string name = mapped != nullptr ? mapped->text() : array.key;
      const auto shared = std::ranges::find(outline_.arrays, name, &Array::name);
      std::string& prefix = prefixes[array.key];
      if (shared == outline_.arrays.end()) {
        if (mapped != nullptr)
          refuse("{}: \"{}\" is not declared under \"arrays\"; add it", mapped->place(), name);
        prefix = array.key += fmt::format("_{}", position + 1);
        own_arrays_.push_back(array);
        continue;
      }
      const std::string& type = array["type"].scalar;
      const double element =
          type.starts_with('i') ? std::stod(type.substr(1)) / 8 : std::stod(type);
      const Bytes used{element * std::stod(array["shape"].children[0].scalar)};
      const Bytes size = array_sizes(
          outline_, values_)[static_cast<std::size_t>(shared - outline_.arrays.begin())];
      if (element != shared->element_bytes(values_) || used > size) {
        refuse(
            "{}: the function uses {} of {} in elements of {} B, and \"{}\" has {} in elements of "
            "{} B; correct its shape or type",
            step.place(), to_text(used), array.key, element, name, to_text(size),
            shared->element_bytes(values_));
      }
      prefix = name;
      for (std::size_t dimension = 1; dimension < shared->shape.size(); ++dimension)
        prefix += "[0]";
    }
    if (given == nullptr) return prefixes;
    for (const Node& entry : given->entries()) {
      if (arrays.find(entry.key) == nullptr)
        refuse("{}: the function uses no array \"{}\"; correct the name, or remove it",
               entry.place(), entry.key);
    }
    return prefixes;
  }

  Subject subject_;
  const Workload& outline_;
  std::span<const double> values_;
  std::vector<Node> own_arrays_;
};

}  // namespace

bool has_source_steps(Node& document) { return !source_steps(document).empty(); }

Workload outline_of(Node document) {
  Node every_array{.kind = Node::Kind::list};
  if (const Node* arrays = document.find("arrays")) {
    for (const Node& array : arrays->entries()) every_array.children.push_back(Node::of(array.key));
  }
  std::vector<Node> formulas;
  for (Node* step : source_steps(document)) {
    formulas.append_range(arguments_of(*step));
    std::erase_if(step->children,
                  [](const Node& entry) { return !same_ignoring_case(entry.key, "kernel"); });
    step->set("time", Node::of("1 s"));
    step->set("updates", every_array);
  }
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    document["let"].kind = Node::Kind::map;
    document["let"].set(fmt::format("argument_{}", i), formulas[i]);
  }
  return read_workload(document);
}

std::vector<Subject> expand_source_steps(Node document, const Workload& outline,
                                         std::span<const std::vector<double>> values) {
  const std::vector<Node*> steps = source_steps(document);
  std::size_t slot = first_parameter_slot + outline.parameters.size() + outline.definitions.size();
  for (const Node* step : steps) slot -= arguments_of(*step).size();
  std::vector<Expansion> expansions;
  for (const std::vector<double>& one : values) expansions.emplace_back(document, outline, one);
  for (std::size_t position = 0; position < steps.size(); ++position) {
    const Node& step = *steps[position];
    SourceRequest request{read_code(step), std::vector<std::vector<std::string>>(values.size())};
    for (const Node& argument : arguments_of(step)) {
      for (std::size_t i = 0; i < values.size(); ++i)
        request.variants[i].push_back(fmt::format("{}={:.15g}", argument.key, values[i][slot]));
      ++slot;
    }
    const std::vector<Subject> functions = located(step.place(), [&] { return analyse(request); });
    for (std::size_t i = 0; i < values.size(); ++i)
      expansions[i].replace(step, functions[i], position);
  }
  std::vector<Subject> subjects(values.size());
  std::ranges::transform(expansions, subjects.begin(), &Expansion::finish);
  return subjects;
}

}  // namespace hetcast
