#include "formats/communication_reader.hpp"

#include <algorithm>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

Expression formula_or(double fallback, Keys& keys, std::string_view key, WorkloadContext& context,
                      ParameterKind kind = ParameterKind::number) {
  const Node* node = keys.optional(key);
  return node != nullptr ? context.expression(*node, kind) : Expression(fallback);
}

CopyEndpoint read_copy_end(const Node& node, WorkloadContext& context) {
  const std::string text = lower_case(node.text());
  if (text == "host") return {};
  if (text == "gpu") return {End::Kind::gpu};
  if (text == "cpu") return {End::Kind::cpu};
  for (const auto& [stem, kind] :
       {std::pair{"cpu", End::Kind::cpu}, std::pair{"gpu", End::Kind::gpu},
        std::pair{"nic", End::Kind::nic}}) {
    if (text.starts_with(stem) && plain_number(text.substr(3)))
      return {kind, context.expression(text.substr(3), node)};
  }
  return {End::Kind::gpu, context.expression(node)};
}

}  // namespace

CopyStep read_copy(Keys& keys, WorkloadContext& context) {
  return {read_copy_end(keys.required("from"), context),
          read_copy_end(keys.required("to"), context),
          context.expression(keys.required("bytes"), ParameterKind::bytes),
          formula_or(1, keys, "pinned", context, ParameterKind::flag)};
}

MessageStep read_message(Keys& keys, WorkloadContext& context) {
  return {context.expression(keys.required("bytes"), ParameterKind::bytes),
          formula_or(1, keys, "stride", context), keys.flag("alone"), keys.flag("staged")};
}

HaloStep read_halo(Keys& keys, WorkloadContext& context) {
  const Node& faces = keys.required("faces");
  HaloStep halo{context.expressions(keys.required("grid")),
                context.expressions(faces, ParameterKind::bytes),
                formula_or(0, keys, "periodic", context, ParameterKind::flag), keys.flag("staged")};
  if (halo.grid.size() != halo.faces.size())
    refuse("{}: the grid has {} axes; give the bytes of one face for each", faces.place(),
           halo.grid.size());
  return halo;
}

CollectiveStep read_collective(const Node& kind, Keys& keys, WorkloadContext& context) {
  CollectiveStep collective{
      .kind = kind.as(
          [](const std::string& text) { return parse_enum<Collective>(text, "collective"); }),
      .stride = formula_or(1, keys, "stride", context),
      .algorithm = formula_or(0, keys, "algorithm", context, ParameterKind::algorithm)};
  if (collective.kind != Collective::barrier)
    collective.bytes = context.expression(keys.required("bytes"), ParameterKind::bytes);
  if (const Node* among = keys.optional("among")) collective.among = context.expression(*among);
  if (const Node* on = keys.optional("on"))
    collective.on_host = on->as([](const std::string& text) {
      return choose(text, spellings("any", "cpu"), "place") == 1;
    });
  return collective;
}

Step read_one_sided(OneSided kind, const Node& head, Keys& keys, WorkloadContext& context) {
  const std::vector<GlobalArray>& arrays = context.workload.global_arrays;
  const auto array = std::ranges::find(arrays, head.text(), &GlobalArray::name);
  if (array == arrays.end()) {
    if (keys.optional("elements") != nullptr)
      refuse("{}: \"{}\" is not declared under \"global_arrays\"; add it", head.place(),
             head.text());
    MessageStep message = read_message(keys, context);
    message.one_sided = kind;
    return {head.text(), std::move(message)};
  }
  PatchStep patch{kind,
                  static_cast<std::size_t>(array - arrays.begin()),
                  context.expression(keys.required("elements")),
                  {},
                  formula_or(1, keys, "calls", context),
                  formula_or(1, keys, "blocking", context, ParameterKind::flag)};
  if (const Node* window = keys.optional("window")) patch.window = context.expression(*window);
  return {fmt::format("{} {}", name_of(kind), head.text()), std::move(patch)};
}

}  // namespace hetcast
