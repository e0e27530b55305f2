#include "source/workload_writer.hpp"

#include <cmath>

#include "formats/yaml.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

Node number(double value) { return Node::of(fmt::format("{:.12g}", value)); }
Node list() { return {.kind = Node::Kind::list}; }

template <class Visit>
void each_loop(const LoopTree& loop, const Visit& visit) {
  visit(loop);
  for (const LoopTree& inner : loop.inner) each_loop(inner, visit);
}

/// A loop that repeats the same sweeps: nothing that they write moves with it, and what they read
/// does so only from one step to the next.
bool is_time_step(const LoopTree& loop, std::size_t level) {
  bool same_sweeps =
      loop.kind != Parallelism::parallel && loop.kind != Parallelism::declared &&
      !loop.shapes_inner &&
      std::ranges::any_of(loop.inner, [](const LoopTree& inner) { return !inner.unrollable; });
  for (const LoopTree& inner : loop.inner) {
    each_loop(inner, [&](const LoopTree& each) {
      for (const Touch& touch : each.touches) {
        const bool sweeps =
            std::any_of(touch.bytes.slopes.begin() + static_cast<std::ptrdiff_t>(level) + 1,
                        touch.bytes.slopes.end(), [](double slope) { return slope != 0; });
        const bool moves = touch.bytes.slopes[level] != 0 || touch.row.slopes[level] != 0;
        same_sweeps &= !moves || (!sweeps && touch.mode == AccessMode::read &&
                                  loop.kind == Parallelism::serial);
      }
    });
  }
  return same_sweeps;
}

/// Merges into `loop` the short inner loops that a compiler unrolls.
void unroll(LoopTree& loop) {
  constexpr double most_touches = 256;
  std::vector<LoopTree> kept;
  for (LoopTree& inner : loop.inner) {
    unroll(inner);
    if (!inner.unrollable || !inner.inner.empty() || inner.lanes > 1 ||
        inner.trips * static_cast<double>(inner.touches.size()) > most_touches) {
      kept.push_back(std::move(inner));
      continue;
    }
    for (int index = 0; index < static_cast<int>(inner.trips); ++index) {
      for (Touch touch : inner.touches) {
        for (Linear* part : {&touch.bytes, &touch.row}) {
          // The fields of one gathered record arrive together.
          part->start += touch.pattern == Pattern::affine ? index * part->slopes.back() : 0;
          part->slopes.pop_back();
        }
        loop.touches.push_back(touch);
      }
    }
    for (const Operation operation : all<Operation>()) {
      loop.operations[operation] += inner.trips * inner.operations[operation];
      inner.path[operation] += (inner.trips - 1) * inner.chain[operation];
    }
    loop.path = std::ranges::max(loop.path, inner.path, {}, length_of);
    loop.shared_accesses += inner.trips * inner.shared_accesses;
    loop.barriers += inner.trips * inner.barriers;
  }
  loop.inner = std::move(kept);
}

Node write_operations(const OperationCounts& counts) {
  Node map = Node::map(true);
  for (const Operation operation : all<Operation>()) {
    if (counts[operation] > 0)
      map.set(name_of(operation), Node::of(fmt::format("{:.6g}", counts[operation])));
  }
  return map;
}

/// Names each nest by its line. Inlined code can put several on one.
class NestNames {
 public:
  std::string next(const LoopTree& nest) {
    const int earlier = uses_[nest.line]++;
    return nest.line.text() + (earlier > 0 ? fmt::format(" ({})", earlier + 1) : "");
  }

 private:
  std::map<Line, int> uses_;
};

class WorkloadWriter {
 public:
  WorkloadWriter(const FunctionTree& function, Threading threading)
      : function_(function), threading_(threading) {}

  Node write(const std::string& name) {
    Node steps = write_steps(function_.body, 0);
    if (function_.in_calls > Seconds{}) {
      Node& calls = steps.children.emplace_back(Node::map());
      calls.set("kernel", Node::of("calls without a body"));
      calls.set("on", Node::of("cpu"));
      calls.set("time", Node::of(fmt::format("{:.6g} s", function_.in_calls.si())));
    }
    if (steps.children.empty())
      refuse(
          "{} runs no loop with any work at these sizes; name a function that does, or raise them",
          name);
    Node document = Node::map();
    document.set("format", number(format_version));
    document.set("workload", Node::of(name));
    if (!arrays_.children.empty()) document.set("arrays", arrays_);
    document.set("steps", std::move(steps));
    return document;
  }

 private:
  /// What the loops around a nest's body decided.
  struct Context {
    /// Levels above this one are repeats.
    std::size_t first = 0;
    std::size_t level = 0;
    bool in_parallel = false;
    bool in_reduction = false;
  };

  Node write_steps(const LoopTree& parent, std::size_t level) {
    Node steps = list();
    for (LoopTree loop : parent.inner) {
      Node step = Node::map();
      if (is_time_step(loop, level)) {
        step.set("repeat", number(loop.trips));
        step.set("steps", write_steps(loop, level + 1));
        if (!step["steps"].children.empty()) steps.children.push_back(std::move(step));
        continue;
      }
      step.set("kernel", Node::of(names_.next(loop)));
      step.set("precision", Node::of(std::string(name_of(function_.precision))));
      if (!function_.block.empty()) step.set("gpu", write_launch());
      unroll(loop);
      if (write_nest(step, loop, {level, level})) steps.children.push_back(std::move(step));
    }
    return steps;
  }

  [[nodiscard]] Node write_launch() const {
    Node launch = Node::map(true);
    launch.set("block", list());
    for (const double extent : function_.block) launch["block"].children.push_back(number(extent));
    if (function_.shared_memory > Bytes{})
      launch.set("shared_memory", number(function_.shared_memory.si()));
    return launch;
  }

  /// Returns whether the nest does anything.
  bool write_nest(Node& nest, const LoopTree& loop, Context context) {
    // A reduction is shared out only where no plainly parallel loop is around it.
    const bool reduces =
        loop.kind == Parallelism::reduction && (!context.in_parallel || context.in_reduction);
    const bool parallel =
        threading_ == Threading::as_written
            ? loop.threaded
            : reduces || loop.kind == Parallelism::parallel || loop.kind == Parallelism::declared;
    context.in_reduction =
        context.in_parallel ? context.in_reduction && reduces : parallel && reduces;
    context.in_parallel |= parallel;

    Node range = Node::map(true);
    range.set("index", Node::of(fmt::format("i_{}", context.level++)));
    range.set("to", number(loop.trips));
    if (parallel) range.set("parallel", Node::of("true"));
    if (parallel && loop.imbalance > 1.01)
      range.set("imbalance", Node::of(fmt::format("{:.3g}", loop.imbalance)));
    nest.set("loops", {.kind = Node::Kind::list, .children = {range}});

    const std::size_t empty = nest.children.size();
    for (const Touch& touch : loop.touches) write_touch(nest, touch, context);
    if (Node operations = write_operations(loop.operations); !operations.children.empty())
      nest.set("operations", operations);
    if (nest.children.size() > empty || loop.shared_accesses > 0) write_compiled_form(nest, loop);
    for (const LoopTree& inner : loop.inner) {
      Node child = Node::map();
      if (!write_nest(child, inner, context)) continue;
      nest["inner"].kind = Node::Kind::list;
      nest["inner"].children.push_back(std::move(child));
    }
    return nest.children.size() > empty;
  }

  void write_compiled_form(Node& nest, const LoopTree& loop) const {
    if (loop.shared_accesses > 0) nest.set("shared_accesses", number(loop.shared_accesses));
    if (loop.barriers > 0) nest.set("barriers", number(loop.barriers));
    if (Node chain = write_operations(loop.chain); !chain.children.empty() && loop.inner.empty()) {
      nest.set("chain", chain);
      if (loop.kind == Parallelism::reduction) nest.set("accumulators", number(loop.interleave));
    }
    if (Node path = write_operations(loop.path); !path.children.empty() && loop.inner.empty())
      nest.set("path", path);
    if (loop.lanes > 1 && library_calls(loop.operations) > 0 && !function_.vector_library)
      nest.set("scalar_calls", Node::of("true"));
    const double bits = loop.lanes * 8 * size_of(function_.precision).si();
    const double used = loop.lanes > 1 && loop.inner.empty() ? std::clamp(bits, 128.0, 4096.0) : 64;
    const bool full = function_.full_vector_bits && used >= *function_.full_vector_bits;
    nest.set("vector_bits", full ? Node::of("native") : number(used));
  }

  void write_touch(Node& nest, const Touch& touch, const Context& context) {
    const SourceArray& array = function_.arrays[touch.array];
    const double pitch = array.bytes.length();
    std::string subscript;
    for (std::size_t level = context.first; level < context.level; ++level) {
      const double slope =
          (touch.bytes.slopes[level] + pitch * touch.row.slopes[level]) / array.element;
      if (slope != 0)
        subscript +=
            fmt::format(" {} {:.12g} * i_{}", slope < 0 ? '-' : '+', std::abs(slope), level);
    }
    const bool irregular = touch.pattern != Pattern::affine;
    const bool atomic =
        touch.mode == AccessMode::atomic || (touch.contested && irregular && context.in_parallel);
    const bool in_registers =
        array.small && !irregular && (subscript.empty() || !function_.block.empty());
    if (in_registers || (atomic && touch.mode == AccessMode::read)) return;
    const double rows_before = array.rows.length() > 0 ? touch.row.start - array.rows.low : 0;
    Node element = Node::of(fmt::format(
        "{}[{:.12g}{}{}]", declare(touch.array),
        (touch.bytes.start - std::floor(array.bytes.low / 64) * 64 + pitch * rows_before) /
            array.element,
        subscript, irregular ? " + random" : ""));
    if (irregular) {
      Node lookup = Node::map(true);
      lookup.set("element", element);
      lookup.set("window", number(std::max(1.0, std::ceil(touch.window / array.element))));
      if (touch.pattern == Pattern::chase) lookup.set("pattern", Node::of("chase"));
      element = lookup;
    }
    const std::string_view plain = touch.mode == AccessMode::read ? "reads" : "writes";
    Node& group = nest[atomic ? "atomics" : plain];
    group.kind = Node::Kind::list;
    group.children.push_back(std::move(element));
  }

  std::string declare(std::size_t position) {
    if (declared_.contains(position)) return declared_.at(position);
    const SourceArray& array = function_.arrays[position];
    std::string name = array.name;
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0) name.insert(0, "a");
    if (arrays_.find(name) != nullptr) name += fmt::format("_{}", position);
    Node entry = Node::map(true);
    entry.set("shape",
              {.kind = Node::Kind::list,
               .children = {number(std::ceil(
                   array.bytes.length() * std::max(1.0, array.rows.length()) / array.element))}});
    const bool whole = array.integer && (array.element == 1 || array.element == 2 ||
                                         array.element == 4 || array.element == 8);
    entry.set("type", Node::of(whole ? fmt::format("i{}", 8 * array.element)
                                     : fmt::format("{} B", array.element)));
    if (array.temporary) entry.set("temporary", Node::of("true"));
    arrays_.set(name, entry);
    return declared_[position] = name;
  }

  const FunctionTree& function_;
  Threading threading_;
  NestNames names_;
  Node arrays_ = Node::map();
  std::map<std::size_t, std::string> declared_;
};

void write_verdicts(Node& verdicts, const LoopTree& loop, int depth) {
  if (!loop.implied) {
    Node& verdict = verdicts.children.emplace_back(Node::map());
    verdict.set("place", Node::of(loop.line.text()));
    verdict.set("depth", number(depth++));
    verdict.set("kind", Node::of(std::string(name_of(loop.kind))));
    verdict.set("reason", Node::of(loop.reason));
  }
  for (const LoopTree& inner : loop.inner) write_verdicts(verdicts, inner, depth);
}

void collect_nests(Node& nests, NestNames& names, const LoopTree& parent, std::size_t level) {
  for (const LoopTree& loop : parent.inner) {
    if (is_time_step(loop, level)) {
      collect_nests(nests, names, loop, level + 1);
      continue;
    }
    Node& nest = nests.children.emplace_back(Node::map());
    nest.set("name", Node::of(names.next(loop)));
    nest.set("parallel", Node::of(loop.kind != Parallelism::serial ? "true" : "false"));
    nest.set("loops", list());
    write_verdicts(nest["loops"], loop, 0);
  }
}

}  // namespace

Node write_workload(const std::string& name, const FunctionTree& function, Threading threading) {
  return WorkloadWriter(function, threading).write(name);
}

Node write_nests(const FunctionTree& function) {
  Node nests = list();
  NestNames names;
  collect_nests(nests, names, function.body, 0);
  return nests;
}

}  // namespace hetcast
