#include "formats/workload_context.hpp"

#include <algorithm>
#include <cctype>

#include "model/text.hpp"
#include "model/workload/binding.hpp"

namespace hetcast {

std::size_t WorkloadContext::declare(const std::string& name, const Node& node) {
  constexpr std::size_t most_names = 1000;
  const bool word = !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
                    std::ranges::all_of(name, [](unsigned char letter) {
                      return std::isalnum(letter) != 0 || letter == '_';
                    });
  if (!word)
    refuse("{}: \"{}\" is not a valid name; use letters, digits and _, starting with a letter",
           node.place(), name);
  if (is_reserved(name) || name == "random" || std::ranges::contains(scope, name)) {
    refuse("{}: the name \"{}\" is already in use; choose another", node.place(), name);
  }
  if (scope.size() == most_names)
    refuse("{}: a workload has at most {} names; remove some", node.place(), most_names);
  scope.push_back(name);
  workload.slots = std::max(workload.slots, scope.size());
  return scope.size() - 1;
}

Expression WorkloadContext::expression(std::string_view text, const Node& node,
                                       ParameterKind kind) {
  Expression result = parse_value(text, kind, scope, node.place());
  uses_ranks = uses_ranks || result.uses(nodes_slot) || result.uses(ranks_slot);
  return result;
}

Expression WorkloadContext::expression(const Node& node, ParameterKind kind) {
  return expression(node.text(), node, kind);
}

std::vector<Expression> WorkloadContext::expressions(const Node& list, ParameterKind kind) {
  std::vector<Expression> result;
  for (const Node* item : list.items()) result.push_back(expression(*item, kind));
  return result;
}

std::size_t WorkloadContext::array(const std::string& name, const Node& node) const {
  const auto found = std::ranges::find(workload.arrays, name, &Array::name);
  if (found != workload.arrays.end())
    return static_cast<std::size_t>(found - workload.arrays.begin());
  std::vector<std::string> names(workload.arrays.size());
  std::ranges::transform(workload.arrays, names.begin(), &Array::name);
  refuse("{}: \"{}\" is not declared under \"arrays\"; {}", node.place(), name,
         suggestion(name, names));
}

std::string WorkloadContext::default_precision() const {
  return std::ranges::contains(scope, "precision") ? "precision" : "f64";
}

}  // namespace hetcast
