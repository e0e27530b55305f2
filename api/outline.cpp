#include "api/outline.hpp"

#include <cmath>
#include <ranges>

#include "api/resolve.hpp"
#include "api/source_steps.hpp"
#include "formats/catalogue.hpp"
#include "formats/workload_file.hpp"

namespace hetcast {
namespace {

/// Adds sizes at which the arrays grow eightfold each time, from a few KiB to beyond any GPU.
/// Returns the parameters that differ in each.
std::vector<Node> add_rungs(std::vector<Outline::Size>& sizes, const Workload& workload,
                            Arguments arguments, const Target& target) {
  const std::vector<double> given = sizes[0].values;
  const std::vector<std::size_t> scaled = size_parameters(workload, given);
  std::vector<Node> rungs;
  Bytes least = 4 * kibibyte;
  for (int height = -80; height <= 40 && !scaled.empty() && least < Bytes{3e11}; ++height) {
    Node rung = Node::map();
    for (const std::size_t i : scaled) {
      const double size = std::ceil(given[first_parameter_slot + i] * std::exp2(height / 2.0));
      arguments[i] = Expression(size);
      rung.set(workload.parameters[i].name, Node::of(fmt::format("{}", size)));
    }
    std::vector<double> values;
    Bytes total;
    try {
      values = values_of({workload, arguments, target});
      for (const Bytes bytes : array_sizes(workload, values)) total += bytes;
    } catch (const InputError&) {
      continue;
    }
    if (total < least) continue;
    least = 7 * total;
    sizes.push_back({std::move(values)});
    rungs.push_back(std::move(rung));
  }
  return rungs;
}

}  // namespace

Outline::Outline(const std::string& name, SourceOptions code) {
  if (name.empty()) {
    code_ = std::move(code);
    if (code_.files.empty() || !is_function())
      refuse("name one workload, or source files and a function");
    workload.name = code_.function;
    return;
  }
  document_ = find_document(name, {Shelf::workloads}, "workload");
  has_source_ = has_source_steps(document_);
  workload = has_source_ ? outline_of(document_) : read_workload(document_);
}

Arguments Outline::arguments_from(const std::vector<std::string>& definitions) const {
  return is_function() ? Arguments{} : parse_definitions(workload, definitions);
}

Outline::Size Outline::size_of(const Arguments& arguments, std::vector<std::string> definitions,
                               const Target& target) const {
  std::vector<double> values = values_of({workload, arguments, target});
  if (!is_function()) return {std::move(values)};
  if (!code_.grid.empty() && target.placement.on == Device::cpu)
    refuse("a CUDA kernel runs only on a GPU; add --gpu NAME, and drop --on cpu");
  for (std::string& definition : definitions) {
    const auto [name, value] = split_definition(definition);
    if (value.contains("nodes") || value.contains("ranks"))
      definition = fmt::format("{}={:.15g}", name,
                               Expression(value, {"nodes", "ranks"}, "-D " + name)(values));
  }
  return {.definitions = std::move(definitions)};
}

std::vector<Subject> Outline::subjects(std::span<const Size> sizes) const {
  if (!has_source_) return std::vector(sizes.size(), Subject{document_, document_});
  if (sizes.empty()) return {};
  if (is_function())
    return analyse({code_, {std::from_range, std::views::transform(sizes, &Size::definitions)}});
  return expand_source_steps(
      document_, workload,
      std::vector(std::from_range, std::views::transform(sizes, &Size::values)));
}

Subject Outline::subject(const std::vector<std::string>& definitions, const Target& target,
                         bool with_ladder) const {
  const Arguments arguments = arguments_from(definitions);
  std::vector sizes{size_of(arguments, definitions, target)};
  const std::vector<Node> rungs = with_ladder && has_source_
                                      ? add_rungs(sizes, workload, arguments, target)
                                      : std::vector<Node>{};
  std::vector<Subject> all =
      is_function() ? analyse({code_, {sizes[0].definitions}, with_ladder}) : subjects(sizes);
  if (!all[0].failure.empty()) refuse("{}", all[0].failure);
  for (const auto& [rung, other] : std::views::zip(rungs, all | std::views::drop(1))) {
    if (!other.failure.empty()) continue;
    Node& entry = all[0].ladder.emplace_back(Node::map());
    entry.set("sizes", rung);
    entry.set("as_written", std::move(other.as_written));
    entry.set("ported", std::move(other.ported));
  }
  return std::move(all[0]);
}

}  // namespace hetcast
