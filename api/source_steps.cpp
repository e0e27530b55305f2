#include <algorithm>

#include "api/resolve.hpp"
#include "api/subject.hpp"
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

class SourceSteps {
 public:
  SourceSteps(Subject& subject, const PredictRequest& request,
              const std::shared_ptr<const Machine>& machine)
      : subject_(subject) {
    // An outline without the functions is enough to find the values of their arguments.
    Node outline = subject.ported;
    std::vector<Node> formulas;
    for (Node* step : source_steps(outline)) {
      if (const Node* with = step->find("with"))
        formulas.insert(formulas.end(), with->entries().begin(), with->entries().end());
      std::erase_if(step->children,
                    [](const Node& entry) { return !same_ignoring_case(entry.key, "kernel"); });
      step->set("time", Node::of("1 s"));
      if (const Node* arrays = subject.ported.find("arrays")) {
        for (const Node& array : arrays->entries())
          (*step)["updates"].children.push_back(Node::of(array.key));
        (*step)["updates"].kind = Node::Kind::list;
      }
    }
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      outline["let"].kind = Node::Kind::map;
      outline["let"].set(fmt::format("argument_{}", i), formulas[i]);
    }
    outline_ = read_workload(outline);
    const Fabric fabric = place(machine, request.target.placement, outline_).fabric;
    values_ = bind_values(outline_, parse_definitions(outline_, request.definitions), fabric.nodes,
                          fabric.ranks());
    next_value_ = first_parameter_slot + outline_.parameters.size() + outline_.definitions.size() -
                  formulas.size();
  }

  void expand() {
    const std::vector<Node*> written = source_steps(subject_.as_written);
    const std::vector<Node*> ported = source_steps(subject_.ported);
    for (std::size_t i = 0; i < ported.size(); ++i) {
      const Node step = *ported[i];
      const SourceRequest request = read_step(step);
      const std::size_t known = subject_.nests.size();
      Node answer = located(step.place(), [&] { return analyse(request, subject_); });
      const std::string prefix = step.find("kernel")->text() + " at ";
      for (PortedNest& nest : std::span(subject_.nests).subspan(known)) nest.name.insert(0, prefix);
      const std::map<std::string, std::string> prefixes =
          map_arrays(step, answer["ported"]["arrays"], i);
      for (const auto& [place, version] :
           {std::pair{written[i], "as_written"}, std::pair{ported[i], "ported"}}) {
        Node steps = answer[version]["steps"];
        rename_arrays(steps, prefixes);
        if (const Node* on = step.find("on");
            on != nullptr && choose(on->text(), spellings("any", "cpu"), "place") == 1)
          keep_on_host(steps);
        name_steps(steps, prefix);
        *place = Node::map();
        place->set("sequence", std::move(steps));
      }
    }
    for (Node* document : {&subject_.as_written, &subject_.ported}) {
      for (const Node& array : own_arrays_) {
        (*document)["arrays"].kind = Node::Kind::map;
        (*document)["arrays"].children.push_back(array);
      }
    }
  }

 private:
  SourceRequest read_step(const Node& step) {
    Keys keys(step);
    const std::string name = keys.text("kernel");
    SourceRequest request{{.files = texts_of(&keys.required("source")),
                           .function = keys.text("function"),
                           .flags = texts_of(keys.optional("flags")),
                           .trips = facts_of(keys.optional("trips")),
                           .branches = facts_of(keys.optional("branches")),
                           .calls = facts_of(keys.optional("calls")),
                           .windows = facts_of(keys.optional("windows")),
                           .grid = keys.text("grid"),
                           .block = keys.text("block")}};
    check_flags(request.code.flags, step);
    if (request.code.function.empty()) request.code.function = name;
    for (std::string& file : request.code.files)
      file = std::filesystem::path(*step.file).parent_path() / file;
    if (const Node* with = keys.optional("with")) {
      for (const Node& entry : with->entries())
        request.definitions.push_back(fmt::format("{}={:.15g}", entry.key, values_[next_value_++]));
    }
    keys.optional("arrays");
    keys.optional("on");
    keys.finish();
    return request;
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

  Subject& subject_;
  Workload outline_;
  std::vector<double> values_;
  std::size_t next_value_ = 0;
  std::vector<Node> own_arrays_;
};

}  // namespace

void expand_source_steps(Subject& subject, const PredictRequest& request,
                         const std::shared_ptr<const Machine>& machine) {
  if (!source_steps(subject.ported).empty()) SourceSteps(subject, request, machine).expand();
}

}  // namespace hetcast
