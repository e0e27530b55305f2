#include "formats/workload_file.hpp"

#include <algorithm>

#include "formats/communication_reader.hpp"
#include "formats/yaml.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "model/workload/binding.hpp"
#include "model/workload/sampling.hpp"

namespace hetcast {
namespace {

enum class StepKind {
  kernel,
  repeat,
  table,
  sequence,
  overlap,
  pipeline,
  copy,
  message,
  halo,
  collective,
  put,
  get,
  accumulate
};
constexpr auto names_of(StepKind /*tag*/) {
  return spellings("kernel", "repeat", "for", "sequence", "overlap", "pipeline", "copy", "message",
                   "halo", "collective", "put", "get", "accumulate");
}

constexpr auto integers = spellings("i8", "i16", "i32", "i64");

/// A default shows its own kind, except that a whole number may stand for any number.
ParameterKind kind_of_default(const std::string& text) {
  const std::string word = lower_case(text);
  if (std::ranges::contains(names_of(Precision{}), word)) return ParameterKind::precision;
  if (word == "true" || word == "false") return ParameterKind::flag;
  if (const auto number = plain_number(text))
    return text.contains('.') && *number < 1e3 ? ParameterKind::number : ParameterKind::count;
  if (!plain_number(text.substr(0, text.find_last_of("0123456789") + 1)))
    return ParameterKind::count;
  if (text.ends_with('B')) return ParameterKind::bytes;
  return text.find_first_of("*/+") == std::string::npos && text.ends_with('s')
             ? ParameterKind::time
             : ParameterKind::count;
}

class WorkloadReader {
 public:
  Workload read(const Node& document) {
    Keys keys(document);
    Workload& workload = context_.workload;
    workload.name = open_document(keys, document, "workload").text();
    workload.description = keys.text("description");
    workload.takes_matrix = keys.flag("matrix");
    each_entry(keys.optional("parameters"), &WorkloadReader::read_parameter);
    each_entry(keys.optional("let"), &WorkloadReader::read_definition);
    if (const Node* list = keys.optional("require")) {
      for (const Node* item : list->items()) read_requirement(*item);
    }
    each_entry(keys.optional("arrays"), &WorkloadReader::read_array);
    each_entry(keys.optional("global_arrays"), &WorkloadReader::read_global_array);
    workload.steps = read_steps(keys.required("steps"));
    if (const Node* sizes = keys.optional("sizes")) {
      workload.sizes = sizes->as(
          [](const std::string& text) { return parse_enum<Sizes>(text, "kind of sizes"); });
      if (workload.sizes == Sizes::global && !context_.uses_ranks) {
        refuse(
            "{}: sizes are \"global\", but no formula divides them; give each rank its part, as in "
            "\"let: {{local: ceil(n / ranks)}}\"",
            sizes->place());
      }
    }
    if (workload.communicates) workload.default_gpus.reset();
    if (const Node* gpus = keys.optional("gpus"))
      workload.default_gpus = gpus->as([](const std::string& text) { return parse_count(text); });
    if (const Node* ranks = keys.optional("ranks"))
      workload.default_ranks = ranks->as([](const std::string& text) { return parse_count(text); });
    keys.finish();
    check_arrays_are_used();
    return std::move(workload);
  }

 private:
  void each_entry(const Node* map, void (WorkloadReader::*reader)(const Node&)) {
    if (map == nullptr) return;
    if (constexpr std::size_t most_entries = 2000; map->entries().size() > most_entries)
      refuse("{}: \"{}\" has more than {} entries; merge some", map->place(), map->key,
             most_entries);
    for (const Node& entry : map->entries()) (this->*reader)(entry);
  }

  void read_parameter(const Node& entry) {
    const bool bare = entry.kind != Node::Kind::map;
    const Node no_keys = Node::map();
    Keys keys(bare ? no_keys : entry);
    const Node& fallback = bare ? entry : keys.required("default");
    WorkloadParameter parameter{.name = entry.key,
                                .description = keys.text("description"),
                                .kind = kind_of_default(fallback.text())};
    if (const Node* kind = keys.optional("kind"))
      parameter.kind = kind->as([](const std::string& text) {
        return parse_enum<ParameterKind>(text, "kind of parameter");
      });
    if (const Node* choices = keys.optional("choices")) {
      parameter.kind = ParameterKind::choice;
      for (const Node* word : choices->items()) parameter.choices.push_back(word->text());
    }
    if (const Node* fact = keys.optional("from"))
      parameter.fact = fact->as([](const std::string& text) {
        return parse_enum<TargetFact>(text, "fact of the target");
      });
    parameter.least =
        parameter.kind == ParameterKind::count && plain_number(fallback.text()) != 0 ? 1 : 0;
    if (const Node* least = keys.optional("min"))
      parameter.least = least->as([&](const std::string& text) {
        return parse_quantity(text, dimension_for(parameter.kind));
      });
    keys.finish();
    parameter.fallback =
        parameter.kind == ParameterKind::choice
            ? fallback.as([&](const std::string& word) { return parse_argument(word, parameter); })
            : context_.expression(fallback, parameter.kind);
    context_.declare(entry.key, entry);
    context_.workload.parameters.push_back(std::move(parameter));
  }

  void read_definition(const Node& entry) {
    context_.workload.definitions.push_back(context_.expression(entry));
    context_.declare(entry.key, entry);
  }

  void read_requirement(const Node& item) {
    Keys keys(item);
    context_.workload.requirements.push_back(
        {context_.expression(keys.required("that")), keys.required("otherwise").text()});
    keys.finish();
  }

  Expression element_bytes(const Node& entry, const Node* type) {
    const std::string name = type != nullptr ? type->text() : context_.default_precision();

    if (const auto* integer = std::ranges::find(integers, name); integer != integers.end())
      return Expression(1 << (integer - integers.begin()));
    if (name.ends_with('B') || plain_number(name))
      return context_.expression(name, entry, ParameterKind::bytes);
    std::vector<std::string> known(integers.begin(), integers.end());
    for (const std::string_view precision : names_of(Precision{})) known.emplace_back(precision);
    for (const WorkloadParameter& parameter : context_.workload.parameters) {
      if (parameter.kind == ParameterKind::precision) known.push_back(parameter.name);
    }
    if (!std::ranges::contains(known, name))
      refuse("{}: unknown type \"{}\"; {} (or give a size, such as \"24 B\")", entry.place(), name,
             suggestion(name, known));
    return context_.expression(fmt::format("sizeof({})", name), entry);
  }

  void read_array(const Node& entry) {
    if (std::ranges::count(context_.workload.arrays, entry.key, &Array::name) > 0)
      refuse("{}: the array \"{}\" is declared twice; keep one", entry.place(), entry.key);
    Keys keys(entry);
    context_.workload.arrays.push_back(
        {.name = entry.key,
         .shape = context_.expressions(keys.required("shape")),
         .element_bytes = element_bytes(entry, keys.optional("type")),
         .temporary = keys.flag("temporary"),
         .integer = std::ranges::contains(integers, keys.text("type"))});
    keys.finish();
    unused_arrays_.push_back(&entry);
  }

  void read_global_array(const Node& entry) {
    Keys keys(entry);
    GlobalArray array{entry.key, context_.expression(keys.required("elements")),
                      element_bytes(entry, keys.optional("type"))};
    if (const Node* share = keys.optional("on_gpu")) array.on_gpu = context_.expression(*share);
    if (const Node* time = keys.optional("overhead"))
      array.overhead = context_.expression(*time, ParameterKind::time);
    keys.finish();
    context_.workload.global_arrays.push_back(std::move(array));
  }

  void check_arrays_are_used() const {
    for (const Node* entry : unused_arrays_) {
      if (entry != nullptr)
        refuse(
            "{}: no kernel uses the array \"{}\"; remove it, and check that the file was not cut "
            "short",
            entry->place(), entry->key);
    }
  }

  std::vector<Step> read_steps(const Node& list) {
    std::vector<Step> steps;
    for (const Node* item : list.items()) steps.push_back(read_step(*item));
    return steps;
  }

  static StepKind kind_of_step(const Node& step) {
    for (const StepKind kind : all<StepKind>()) {
      if (step.find(name_of(kind)) != nullptr) return kind;
    }
    const std::string first = step.entries().empty() ? "" : step.entries().front().key;
    return located(step.place(), [&] { return parse_enum<StepKind>(first, "kind of step"); });
  }

  Step read_step(const Node& node) {
    Keys keys(node);
    const StepKind kind = kind_of_step(node);
    const Node& head = keys.required(name_of(kind));
    // A kernel's reader refuses every key that has not been asked for by then.
    const Node* condition = keys.optional("when");
    Step step;
    switch (kind) {
      case StepKind::kernel:
        step = {head.text(), read_kernel(node, keys, context_)};
        for (const ArrayUse& use : std::get<KernelStep>(step.action).uses)
          unused_arrays_[use.array] = nullptr;
        break;
      case StepKind::repeat:
        step.action = read_repeat(head, keys);
        break;
      case StepKind::table:
        step.action = read_table(head, keys);
        break;
      case StepKind::sequence:
        step.action = SequenceStep{read_steps(head)};
        break;
      case StepKind::overlap:
        step.action = OverlapStep{read_steps(head)};
        break;
      case StepKind::pipeline:
        step.action = PipelineStep{context_.expression(head), read_steps(keys.required("steps"))};
        break;
      case StepKind::copy:
        step = {head.text(), read_copy(keys, context_)};
        break;
      case StepKind::message:
        step = {head.text(), read_message(keys, context_)};
        break;
      case StepKind::halo:
        step = {head.text(), read_halo(keys, context_)};
        break;
      case StepKind::collective:
        step = {head.text(), read_collective(head, keys, context_)};
        if (const Node* name = keys.optional("name")) step.name = name->text();
        break;
      default:
        step =
            read_one_sided(parse_enum<OneSided>(name_of(kind), "operation"), head, keys, context_);
    }
    context_.workload.communicates = context_.workload.communicates || kind >= StepKind::message;
    if (condition != nullptr) {
      RepeatStep once{context_.expression(fmt::format("({}) != 0", condition->text()), *condition)};
      once.steps.push_back(std::move(step));
      step = {.action = std::move(once)};
    }
    keys.finish();
    return step;
  }

  RepeatStep read_repeat(const Node& count, Keys& keys) {
    RepeatStep repeat{.count = context_.expression(count)};
    const std::size_t outer_names = context_.scope.size();
    if (const Node* index = keys.optional("index"))
      repeat.slot = context_.declare(index->text(), *index);
    if (const Node* samples = keys.optional("samples"))
      repeat.samples = samples->as(
          [](const std::string& text) { return parse_count(text, 2, outermost_budget); });
    repeat.first_named = context_.scope.size();
    if (const Node* names = keys.optional("let")) {
      repeat.rows.emplace_back();
      for (const Node& entry : names->entries()) {
        repeat.rows[0].push_back(context_.expression(entry));
        context_.declare(entry.key, entry);
      }
    }
    repeat.steps = read_steps(keys.required("steps"));
    context_.scope.resize(outer_names);
    return repeat;
  }

  RepeatStep read_table(const Node& names, Keys& keys) {
    RepeatStep table{.first_named = context_.scope.size()};
    for (const Node* row : keys.required("in").items()) {
      table.rows.push_back(context_.expressions(*row));
      if (table.rows.back().size() != names.items().size())
        refuse("{}: the row has {} values for {} names; give one for each", row->place(),
               table.rows.back().size(), names.items().size());
    }
    table.count = Expression(static_cast<double>(table.rows.size()));
    for (const Node* name : names.items()) context_.declare(name->text(), *name);
    table.steps = read_steps(keys.required("steps"));
    context_.scope.resize(table.first_named);
    return table;
  }

  WorkloadContext context_;
  std::vector<const Node*> unused_arrays_;
};

}  // namespace

Workload read_workload(const Node& document) { return WorkloadReader().read(document); }

}  // namespace hetcast
