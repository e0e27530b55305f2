#include "model/workload/binding.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

/// Doubles count exactly up to 2^53.
constexpr double largest_value = 1e15;

/// A number with at most a unit after it, such as "64MiB", as opposed to a formula.
bool looks_like_quantity(std::string_view text) {
  const std::size_t last_digit = text.find_last_of("0123456789.");
  if (last_digit == std::string_view::npos || !plain_number(text.substr(0, last_digit + 1)))
    return false;
  const std::string_view unit = trim(text.substr(last_digit + 1));
  return unit.empty() || (unit.find_first_of("+-*^(") == std::string_view::npos && unit[0] != '/');
}

void check(const WorkloadParameter& parameter, double value) {
  const auto reject = [&](std::string_view remedy) {
    refuse("{} = \"{:.15g}\" is out of range; {}", parameter.name, value, remedy);
  };
  if (value < parameter.least) reject(fmt::format("it must be at least {}", parameter.least));
  if (value > largest_value) reject("it must be at most 1e15");
  if (parameter.kind == ParameterKind::count && value != std::floor(value))
    reject("it must be a whole number: wrap a formula in ceil()");
}

}  // namespace

std::size_t parameter_position(const Workload& workload, std::string_view name) {
  const auto found = std::ranges::find(workload.parameters, name, &WorkloadParameter::name);
  if (found != workload.parameters.end())
    return static_cast<std::size_t>(found - workload.parameters.begin());
  std::vector<std::string> names(workload.parameters.size());
  std::ranges::transform(workload.parameters, names.begin(), &WorkloadParameter::name);
  refuse("{} has no parameter \"{}\"; {}", workload.name, name, suggestion(name, names));
}

Expression parse_value(std::string_view text, ParameterKind kind, const Scope& scope,
                       const std::string& place) {
  text = trim(text);
  if (std::ranges::find(scope, text) == scope.end()) {
    const auto constant = located(place, [&]() -> std::optional<double> {
      if (kind == ParameterKind::flag) return parse_flag(text) ? 1 : 0;
      if (kind == ParameterKind::precision)
        return static_cast<double>(parse_enum<Precision>(text, "precision"));
      if (kind == ParameterKind::algorithm)
        return static_cast<double>(parse_enum<Algorithm>(text, "algorithm"));
      if (looks_like_quantity(text)) return parse_quantity(text, dimension_for(kind));
      return std::nullopt;
    });
    if (constant) return Expression(*constant, std::string(text), place);
  }
  return {text, scope, place};
}

Expression parse_argument(std::string_view text, const WorkloadParameter& parameter) {
  if (parameter.kind == ParameterKind::choice) {
    const std::vector<std::string_view> words(parameter.choices.begin(), parameter.choices.end());
    return Expression(static_cast<double>(choose(trim(text), words, parameter.name)));
  }
  static const Scope scope{"nodes", "ranks"};
  const bool numeric = parameter.kind != ParameterKind::flag &&
                       parameter.kind != ParameterKind::precision &&
                       parameter.kind != ParameterKind::algorithm;
  const bool one_word =
      std::ranges::all_of(text, [](unsigned char letter) { return std::isalpha(letter) != 0; });
  if (numeric && one_word && std::ranges::find(scope, text) == scope.end()) {
    refuse(
        "{}: \"{}\" is not a number; write one such as 4096 or 1e9, or a formula in nodes and "
        "ranks",
        parameter.name, text);
  }
  return parse_value(text, parameter.kind, numeric ? scope : Scope{}, parameter.name);
}

std::string format_value(double value, const WorkloadParameter& parameter) {
  const ParameterKind kind = parameter.kind;
  if (kind == ParameterKind::choice) return parameter.choices.at(static_cast<std::size_t>(value));
  if (kind == ParameterKind::flag) return value != 0 ? "true" : "false";
  if (kind == ParameterKind::precision) return std::string(name_of(static_cast<Precision>(value)));
  if (kind == ParameterKind::algorithm) return std::string(name_of(static_cast<Algorithm>(value)));
  return format_quantity(value, dimension_for(kind), kind == ParameterKind::count ? 15 : 6);
}

std::vector<double> bind_values(const Workload& workload, const Arguments& arguments, double nodes,
                                double ranks) {
  std::vector<double> values(workload.slots);
  values[nodes_slot] = nodes;
  values[ranks_slot] = ranks;
  std::size_t slot = first_parameter_slot;
  for (std::size_t i = 0; i < workload.parameters.size(); ++i, ++slot) {
    const WorkloadParameter& parameter = workload.parameters[i];
    const std::optional<Expression>& given = arguments[i];
    values[slot] = (given ? *given : parameter.fallback)(values);
    check(parameter, values[slot]);
  }
  for (const Expression& definition : workload.definitions) values[slot++] = definition(values);
  for (const Requirement& requirement : workload.requirements) {
    if (requirement.holds(values) != 0) continue;
    std::vector<std::string> involved;
    for (std::size_t i = 0; i < workload.parameters.size(); ++i) {
      const WorkloadParameter& parameter = workload.parameters[i];
      if (requirement.holds.uses(first_parameter_slot + i)) {
        involved.push_back(fmt::format("{} = \"{}\"", parameter.name,
                                       format_value(values[first_parameter_slot + i], parameter)));
      }
    }
    involved.push_back(counted(ranks, "rank"));
    refuse("{} cannot run with {}: {}", workload.name, join(involved, ", "), requirement.otherwise);
  }
  return values;
}

std::vector<Bytes> array_sizes(const Workload& workload, std::span<const double> values) {
  std::vector<Bytes> sizes;
  sizes.reserve(workload.arrays.size());
  for (const Array& array : workload.arrays) {
    Bytes size{array.element_bytes.at_least(1, values)};
    for (const Expression& extent : array.shape) size *= extent.at_least(0, values);
    sizes.push_back(size);
  }
  return sizes;
}

std::vector<std::size_t> size_parameters(const Workload& workload,
                                         const std::vector<double>& values) {
  std::vector<std::size_t> sizes;
  for (std::size_t i = 0; i < workload.parameters.size(); ++i) {
    std::vector<double> smaller = values;
    smaller[first_parameter_slot + i] /= 2;
    for (std::size_t j = 0; j < workload.definitions.size(); ++j)
      smaller[first_parameter_slot + workload.parameters.size() + j] =
          workload.definitions[j](smaller);
    if (workload.parameters[i].kind == ParameterKind::count &&
        values[first_parameter_slot + i] >= 8 &&
        array_sizes(workload, smaller) != array_sizes(workload, values))
      sizes.push_back(i);
  }
  return sizes;
}

}  // namespace hetcast
