#include "source/definitions.hpp"

#include <cmath>
#include <regex>

#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "model/workload/binding.hpp"

namespace hetcast {
namespace {

std::string normal_form(const std::string& name, bool any_case) {
  static const std::array<std::pair<std::regex, const char*>, 4> rules{
      {{std::regex(R"(^size\((.*), *(\d)\)$)"), "$1.size$2"},
       {std::regex(R"(^size\((.*)\)$)"), "$1.size"},
       {std::regex("->|%"), "."},
       {std::regex(R"(^this\.|^\*|\(\)|\[0\])"), ""}}};
  std::string text = any_case ? lower_case(name) : name;
  for (const auto& [pattern, replacement] : rules)
    text = std::regex_replace(text, pattern, replacement);
  return text;
}

}  // namespace

const Definitions::value_type* definition_for(const Input& input, const Definitions& definitions,
                                              const Inputs& inputs, bool any_case) {
  std::vector<std::string> names{input.name, input.name + ".size1"};
  if (!input.array.empty())
    names.insert(names.end(), {input.array + (input.dimension == 0 ? ".size1" : ".size"),
                               input.array + ".size", input.array});
  if (input.name.ends_with(".size")) names.push_back(input.name.substr(0, input.name.rfind('.')));
  for (const bool as_member : {false, true}) {
    for (const std::string& name : names) {
      for (const auto& definition : definitions) {
        const std::string given = normal_form(definition.first, any_case);
        const auto is_given = [&](const auto& other) { return other.second.name == given; };
        if (as_member
                ? name.ends_with("." + given) && std::ranges::none_of(inputs.numbers(), is_given)
                : name == given)
          return &definition;
      }
    }
  }
  return nullptr;
}

bool names_a_variable(const std::string& name, const Inputs& inputs, bool any_case) {
  const std::string given = normal_form(name, any_case);
  return std::ranges::any_of(inputs.names(), [&](const std::string& known) {
    return given == known || given.starts_with(known + ".") || known.ends_with("." + given) ||
           known.ends_with("." + given + ".size");
  });
}

std::vector<Whole> parse_extents(const std::string& text, const std::string& name) {
  std::string parts = text;
  if (text.find('(') == std::string::npos) std::ranges::replace(parts, ',', 'x');
  std::vector<Whole> extents;
  for (const std::string_view part : text.find('(') == std::string::npos
                                         ? split(parts, 'x')
                                         : std::vector<std::string_view>{parts}) {
    const bool flag = same_ignoring_case(part, "true") || same_ignoring_case(part, "false");
    const double value = parse_argument(
        part, {.name = name, .kind = flag ? ParameterKind::flag : ParameterKind::number})(
        std::array{1.0, 1.0});
    if (value != std::floor(value) || std::abs(value) > 1e15)
      refuse("{} = \"{}\" is not a whole number up to 1e15; correct it", name, part);
    extents.push_back(static_cast<Whole>(value));
  }
  return extents;
}

Bindings bind_inputs(const Definitions& definitions, const Inputs& inputs, bool any_case,
                     Facts& facts) {
  Bindings bindings;
  for (const auto& [constant, input] : inputs.numbers()) {
    const auto* definition = definition_for(input, definitions, inputs, any_case);
    bindings.inputs[constant] = input.initial;
    if (input.bits == 0 && definition != nullptr) {
      bindings.reals[constant] = located(
          definition->first, [&] { return parse_quantity(definition->second, Dimension::number); });
      continue;
    }
    if (definition == nullptr) {
      if (input.initial && !input.name.contains(".lbound"))
        facts.assume(
            fmt::format("{0} keeps its first value (-D {0}={1})", input.name, *input.initial));
      continue;
    }
    const std::vector<Whole> extents = parse_extents(definition->second, definition->first);
    const Whole value = extents[std::min<std::size_t>(input.dimension, extents.size() - 1)];
    if (input.bits > 8 && input.bits < 64 && std::abs(value) >= Whole{1} << (input.bits - 1)) {
      refuse("{} = \"{}\" does not fit its {}-bit type; use a smaller value, or a wider type",
             definition->first, definition->second, input.bits);
    }
    bindings.inputs[constant] = value;
  }
  return bindings;
}

}  // namespace hetcast
