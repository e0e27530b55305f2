#include <algorithm>
#include <set>

#include "formats/subscript.hpp"
#include "formats/workload_context.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::size_t deepest_nest = 12;
constexpr std::size_t most_references = 2000;

struct AccessKey {
  std::string_view key;
  bool read;
  bool written;
  bool atomic = false;
};
constexpr std::array<AccessKey, 4> access_keys{{{"reads", true, false},
                                                {"writes", false, true},
                                                {"updates", true, true},
                                                {"atomics", true, true, true}}};

class KernelReader {
 public:
  explicit KernelReader(WorkloadContext& context)
      : context_(context), first_index_(context.scope.size()) {}

  KernelStep read(const Node& step, Keys& keys) {
    const Node* precision = keys.optional("precision");
    kernel_.precision =
        context_.expression(precision != nullptr ? precision->text() : context_.default_precision(),
                            step, ParameterKind::precision);
    if (const Node* imbalance = keys.optional("imbalance"))
      kernel_.imbalance = context_.expression(*imbalance);
    if (const Node* hybrid = keys.optional("hybrid"))
      kernel_.hybrid = context_.expression(*hybrid, ParameterKind::flag);
    if (const Node* on = keys.optional("on")) {
      kernel_.host_only = on->as([](const std::string& text) {
        return choose(text, spellings("any", "cpu"), "place") == 1;
      });
    }
    if (step.find("source") != nullptr)
      refuse("{}: this kernel names source code; add \"kernel: NAME\" to it, in a step of its own",
             step.place());
    if (const Node* call = keys.optional("call")) {
      kernel_.form = read_call(*call, keys);
    } else if (const Node* time = keys.optional("time")) {
      kernel_.form = GivenTime{context_.expression(*time, ParameterKind::time)};
    } else if (keys.optional("flops") != nullptr || keys.optional("bytes") != nullptr) {
      kernel_.form = Totals{or_zero(keys, "flops", ParameterKind::number),
                            or_zero(keys, "bytes", ParameterKind::bytes)};
    } else {
      if (step.find("inner") == nullptr) keys.required("loops");
      if (const Node* launch = keys.optional("gpu")) read_launch(*launch);
      kernel_.form = read_nest(step, keys);
      return std::move(kernel_);
    }
    read_whole_arrays(keys);
    return std::move(kernel_);
  }

 private:
  Expression or_zero(Keys& keys, std::string_view key, ParameterKind kind) {
    const Node* node = keys.optional(key);
    return node != nullptr ? context_.expression(*node, kind) : Expression{};
  }

  void read_launch(const Node& node) {
    Keys keys(node);
    if (const Node* block = keys.optional("block"))
      kernel_.launch.block = context_.expressions(*block);
    if (const Node* registers = keys.optional("registers"))
      kernel_.launch.registers = context_.expression(*registers);
    kernel_.launch.shared_memory = or_zero(keys, "shared_memory", ParameterKind::bytes);
    keys.finish();
  }

  void note_use(std::size_t array, bool read, bool written) {
    auto use = std::ranges::find(kernel_.uses, array, &ArrayUse::array);
    if (use == kernel_.uses.end()) use = kernel_.uses.insert(use, {array});
    use->read |= read;
    use->written |= written;
  }

  void read_whole_arrays(Keys& keys) {
    for (const AccessKey& access : access_keys) {
      const Node* list = keys.optional(access.key);
      if (list == nullptr) continue;
      for (const Node* item : list->items()) {
        for (const std::string& name : item->as(split_list))
          note_use(context_.array(name, *item), access.read, access.written);
      }
    }
  }

  Call read_call(const Node& name, Keys& keys) {
    std::vector<std::string_view> names(routines().size());
    std::ranges::transform(routines(), names.begin(), &Routine::name);
    Call call{&routines()[name.as(
        [&](const std::string& text) { return choose(text, names, "library call"); })]};
    Keys given(keys.required("with"));
    for (const RoutineArgument& argument : call.routine->arguments) {
      const Node* node =
          argument.fallback ? given.optional(argument.name) : &given.required(argument.name);
      const bool flag = node != nullptr && (node->text() == "true" || node->text() == "false");
      call.arguments.push_back(
          node != nullptr
              ? context_.expression(*node, flag ? ParameterKind::flag : ParameterKind::number)
              : Expression(argument.fallback.value_or(0)));
    }
    given.finish();
    return call;
  }

  LoopRange read_loop(const Node& node) {
    Keys keys(node);
    LoopRange loop{.from = or_zero(keys, "from", ParameterKind::number),
                   .to = context_.expression(keys.required("to"))};
    if (const Node* step = keys.optional("step")) loop.step = context_.expression(*step);
    loop.trips_stddev = or_zero(keys, "trips_stddev", ParameterKind::number);
    if (const Node* imbalance = keys.optional("imbalance"))
      loop.imbalance = context_.expression(*imbalance);
    loop.parallel = keys.flag("parallel");
    const Node& index = keys.required("index");
    loop.slot = context_.declare(index.text(), index);
    if (loop.slot - first_index_ >= deepest_nest)
      refuse("{}: loops nest more than {} deep; merge some", node.place(), deepest_nest);
    keys.finish();
    return loop;
  }

  std::vector<std::pair<Operation, Expression>> read_operations(const Node* map) {
    std::vector<std::pair<Operation, Expression>> counts;
    if (map == nullptr) return counts;
    Keys keys(*map);
    for (const Operation operation : all<Operation>()) {
      if (const Node* count = keys.optional(name_of(operation)))
        counts.emplace_back(operation, context_.expression(*count));
    }
    keys.finish();
    return counts;
  }

  /// Adds the reference `text`, and a read of each index array that it looks up.
  void add_reference(Nest& nest, std::string text, Reference reference, const Node& node) {
    const std::vector<std::string> indices(
        context_.scope.begin() + static_cast<std::ptrdiff_t>(first_index_), context_.scope.end());
    const ElementText element = located(node.place(), [&] { return parse_element(text); });
    reference.array = context_.array(element.array, node);
    const std::size_t dimensions = context_.workload.arrays[reference.array].shape.size();
    if (element.subscripts.size() != dimensions) {
      refuse("{}: \"{}\" has {}; give it {}, one for each dimension", node.place(), text,
             counted(static_cast<double>(element.subscripts.size()), "subscript"), dimensions);
    }
    if (++references_ > most_references)
      refuse("{}: a kernel has at most {} array references; split it", node.place(),
             most_references);
    std::erase(text, ' ');
    if (!listed_.emplace(reference.mode, text).second) return;
    for (const std::string& subscript : element.subscripts) {
      const AffineText affine =
          located(node.place(), [&] { return parse_subscript(subscript, indices); });
      if (affine.irregular && !reference.irregular_dimension)
        reference.irregular_dimension = reference.subscripts.size();
      Subscript& bound =
          reference.subscripts.emplace_back(Subscript{context_.expression(affine.offset, node)});
      for (const std::string& coefficient : affine.coefficients)
        bound.coefficients.push_back(context_.expression(coefficient, node));
      for (const std::string& lookup : affine.lookups) add_reference(nest, lookup, {}, node);
    }
    if (!reference.irregular_dimension &&
        (reference.window || reference.pattern != Pattern::affine)) {
      refuse(
          "{}: \"{}\" is regular, so it takes no window or pattern; remove them, or add a lookup "
          "or \"random\"",
          node.place(), text);
    }
    if (reference.irregular_dimension && reference.pattern == Pattern::affine)
      reference.pattern = Pattern::random;
    note_use(reference.array, reference.mode != AccessMode::write,
             reference.mode != AccessMode::read);
    nest.references.push_back(std::move(reference));
  }

  void read_references(Nest& nest, const Node& item, const AccessKey& access) {
    Reference reference;
    const Node* elements = &item;
    if (item.kind == Node::Kind::map) {
      Keys keys(item);
      elements = &keys.required("element");
      if (const Node* window = keys.optional("window"))
        reference.window = context_.expression(*window);
      if (const Node* pattern = keys.optional("pattern"))
        reference.pattern = pattern->as(
            [](const std::string& text) { return parse_enum<Pattern>(text, "pattern"); });
      keys.finish();
    }
    for (const std::string& text : elements->as(split_list)) {
      for (const AccessMode mode : {AccessMode::read, AccessMode::write, AccessMode::atomic}) {
        const bool wanted =
            mode == AccessMode::atomic
                ? access.atomic
                : !access.atomic && (mode == AccessMode::read ? access.read : access.written);
        reference.mode = mode;
        if (wanted) add_reference(nest, text, reference, *elements);
      }
    }
  }

  Nest read_nest(const Node& node, Keys& keys) {
    const std::size_t outer_names = context_.scope.size();
    Nest nest;
    if (const Node* loops = keys.optional("loops")) {
      for (const Node* loop : loops->items()) nest.loops.push_back(read_loop(*loop));
    }
    listed_.clear();
    for (const AccessKey& access : access_keys) {
      const Node* list = keys.optional(access.key);
      if (list == nullptr) continue;
      for (const Node* item : list->items()) read_references(nest, *item, access);
    }
    nest.operations = read_operations(keys.optional("operations"));
    nest.chain = read_operations(keys.optional("chain"));
    nest.path = read_operations(keys.optional("path"));
    nest.scalar_calls = keys.flag("scalar_calls");
    if (const Node* accumulators = keys.optional("accumulators"))
      nest.accumulators = context_.expression(*accumulators);
    if (const Node* bits = keys.optional("vector_bits"))
      nest.vector_bits = bits->as([](const std::string& text) {
        return same_ignoring_case(text, "native") ? native_bits : parse_count(text, 64, 4096);
      });
    nest.shared_accesses = or_zero(keys, "shared_accesses", ParameterKind::number);
    nest.barriers = or_zero(keys, "barriers", ParameterKind::number);
    if (const Node* inner = keys.optional("inner")) {
      for (const Node* item : inner->items()) {
        Keys inner_keys(*item);
        nest.inner.push_back(read_nest(*item, inner_keys));
      }
    }
    keys.finish();
    if (nest.references.empty() && nest.operations.empty() && nest.inner.empty() &&
        node.find("shared_accesses") == nullptr) {
      refuse(
          "{}: the loop does nothing; add \"reads\", \"writes\" or \"operations\", and check that "
          "the file was not cut short",
          node.place());
    }
    context_.scope.resize(outer_names);
    return nest;
  }

  WorkloadContext& context_;
  std::size_t first_index_;
  KernelStep kernel_;
  std::size_t references_ = 0;
  /// A compiler loads an element once however often a statement names it.
  std::set<std::pair<AccessMode, std::string>> listed_;
};

}  // namespace

KernelStep read_kernel(const Node& step, Keys& keys, WorkloadContext& context) {
  return KernelReader(context).read(step, keys);
}

}  // namespace hetcast
