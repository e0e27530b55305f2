#include <algorithm>
#include <cmath>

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

/// The workload at one size.
struct Version {
  /// Has `as_written` and `ported`; and `sizes`, if it is a rung of the ladder.
  Node documents;
  std::vector<double> values;
  std::vector<Node> own_arrays;
  bool allowed = true;
};

class SourceSteps {
 public:
  SourceSteps(Subject& subject, const PredictRequest& request,
              const std::shared_ptr<const Machine>& machine, bool with_ladder)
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
    const Arguments arguments = parse_definitions(outline_, request.definitions);
    Node documents = Node::map();
    documents.set("as_written", subject.as_written);
    documents.set("ported", subject.ported);
    versions_.push_back(
        {documents, bind_values(outline_, arguments, fabric.nodes, fabric.ranks())});
    if (with_ladder) add_rungs(arguments, fabric);
    next_value_ = first_parameter_slot + outline_.parameters.size() + outline_.definitions.size() -
                  formulas.size();
  }

  void expand() {
    const std::vector<Node*> steps = source_steps(subject_.ported);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Node& step = *steps[i];
      const SourceRequest request = read_step(step);
      const std::size_t known = subject_.nests.size();
      Node answer = located(step.place(), [&] { return analyse(request, subject_); });
      for (PortedNest& nest : std::span(subject_.nests).subspan(known))
        nest.name.insert(0, step.find("kernel")->text() + " at ");
      replace_step(versions_[0], step, answer, i);
      for (std::size_t rung = 1; rung < versions_.size(); ++rung) {
        Version& version = versions_[rung];
        Node& variant = answer["variants"].children[rung - 1];
        version.allowed = version.allowed && !variant.children.empty();
        try {
          if (version.allowed) replace_step(version, step, variant, i);
        } catch (const InputError&) {
          version.allowed = false;
        }
      }
    }
    for (Version& version : versions_) {
      for (const char* name : {"as_written", "ported"}) {
        for (const Node& array : version.own_arrays) {
          version.documents[name]["arrays"].kind = Node::Kind::map;
          version.documents[name]["arrays"].children.push_back(array);
        }
      }
      if (version.allowed && &version != versions_.data())
        subject_.ladder.push_back(std::move(version.documents));
    }
    subject_.as_written = versions_[0].documents["as_written"];
    subject_.ported = versions_[0].documents["ported"];
  }

 private:
  /// Sizes at which the arrays grow eightfold each time, from a few KiB to beyond any GPU.
  void add_rungs(Arguments arguments, const Fabric& fabric) {
    const Version given = versions_[0];
    const std::vector<std::size_t> sizes = size_parameters(outline_, given.values);
    Bytes least = 4 * kibibyte;
    for (int rung = -80; rung <= 40 && !sizes.empty() && least < Bytes{3e11}; ++rung) {
      Version version{given.documents};
      version.documents.set("sizes", Node::map());
      for (const std::size_t i : sizes) {
        const double size =
            std::ceil(given.values[first_parameter_slot + i] * std::exp2(rung / 2.0));
        arguments[i] = Expression(size);
        version.documents["sizes"].set(outline_.parameters[i].name,
                                       Node::of(fmt::format("{}", size)));
      }
      Bytes total;
      try {
        version.values = bind_values(outline_, arguments, fabric.nodes, fabric.ranks());
        for (const Bytes bytes : array_sizes(outline_, version.values)) total += bytes;
      } catch (const InputError&) {
        continue;
      }
      if (total < least) continue;
      least = 7 * total;
      versions_.push_back(std::move(version));
    }
  }

  /// Puts the analysed function in place of the first step that still names one.
  void replace_step(Version& version, const Node& step, Node& answer, std::size_t position) const {
    const std::map<std::string, std::string> prefixes =
        map_arrays(version, step, answer["ported"]["arrays"], position);
    for (const char* name : {"as_written", "ported"}) {
      Node steps = answer[name]["steps"];
      rename_arrays(steps, prefixes);
      if (const Node* on = step.find("on");
          on != nullptr && choose(on->text(), spellings("any", "cpu"), "place") == 1)
        keep_on_host(steps);
      name_steps(steps, step.find("kernel")->text() + " at ");
      Node& place = *source_steps(version.documents[name]).front();
      place = Node::map();
      place.set("sequence", std::move(steps));
    }
  }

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
    request.variants.resize(versions_.size());
    if (const Node* with = keys.optional("with")) {
      for (const Node& entry : with->entries()) {
        for (std::size_t i = 0; i < versions_.size(); ++i)
          request.variants[i].push_back(
              fmt::format("{}={:.15g}", entry.key, versions_[i].values[next_value_]));
        ++next_value_;
      }
    }
    request.definitions = request.variants.front();
    request.variants.erase(request.variants.begin());
    keys.optional("arrays");
    keys.optional("on");
    keys.finish();
    return request;
  }

  /// An argument is the shared array that the step maps it to, or that has its name; or else its
  /// own.
  std::map<std::string, std::string> map_arrays(Version& version, const Node& step,
                                                const Node& arrays, std::size_t position) const {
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
        version.own_arrays.push_back(array);
        continue;
      }
      const std::string& type = array["type"].scalar;
      const double element =
          type.starts_with('i') ? std::stod(type.substr(1)) / 8 : std::stod(type);
      const Bytes used{element * std::stod(array["shape"].children[0].scalar)};
      const Bytes size = array_sizes(
          outline_, version.values)[static_cast<std::size_t>(shared - outline_.arrays.begin())];
      if (element != shared->element_bytes(version.values) || used > size) {
        refuse(
            "{}: the function uses {} of {} in elements of {} B, and \"{}\" has {} in elements of "
            "{} B; correct its shape or type",
            step.place(), to_text(used), array.key, element, name, to_text(size),
            shared->element_bytes(version.values));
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
  /// The size that was asked for, and then the ladder.
  std::vector<Version> versions_;
  std::size_t next_value_ = 0;
};

}  // namespace

bool has_source_steps(Node& document) { return !source_steps(document).empty(); }

void expand_source_steps(Subject& subject, const PredictRequest& request,
                         const std::shared_ptr<const Machine>& machine, bool with_ladder) {
  if (has_source_steps(subject.ported))
    SourceSteps(subject, request, machine, with_ladder).expand();
}

}  // namespace hetcast
