#include "formats/json_document.hpp"

#include <nlohmann/json.hpp>

namespace hetcast {
namespace {

nlohmann::ordered_json json_of(const Node& node) {
  using nlohmann::ordered_json;
  if (node.kind == Node::Kind::scalar) return node.scalar;
  const bool list = node.kind == Node::Kind::list;
  ordered_json json = list ? ordered_json::array() : ordered_json::object();
  for (const Node& child : node.children)
    (list ? json.emplace_back() : json[child.key]) = json_of(child);
  return json;
}

Node node_of(const nlohmann::ordered_json& json, const std::shared_ptr<const std::string>& file) {
  Node node{.kind = json.is_array() ? Node::Kind::list : Node::Kind::map, .file = file, .line = 1};
  if (!json.is_structured()) {
    node.kind = Node::Kind::scalar;
    node.scalar = json.get<std::string>();
    return node;
  }
  node.children.reserve(json.size());
  for (auto child = json.begin(); child != json.end(); ++child)
    node.children.emplace_back(node_of(*child, file)).key = json.is_array() ? "" : child.key();
  return node;
}

}  // namespace

std::string to_json(const Node& document) {
  return json_of(document).dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

Node parse_json(std::string_view text, const std::string& name) {
  try {
    return node_of(nlohmann::ordered_json::parse(text), std::make_shared<const std::string>(name));
  } catch (const nlohmann::ordered_json::exception& error) {
    refuse("{}: this is not a message of hetcast's ({})", name, error.what());
  }
}

}  // namespace hetcast
