#include "source/request.hpp"

#include <algorithm>

#include "model/named_enum.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

template <class List, class Text>
void each_field(SourceRequest& request, const List& list, const Text& text) {
  SourceOptions& code = request.code;
  list("files", code.files);
  list("flags", code.flags);
  list("trips", code.trips);
  list("branches", code.branches);
  list("calls", code.calls);
  list("windows", code.windows);
  text("function", code.function);
  text("compile_commands", code.compile_commands);
  text("grid", code.grid);
  text("block", code.block);
}

}  // namespace

bool shapes_code(std::string_view flag) {
  constexpr auto starts = spellings(
      "-I", "-D", "-U", "-O", "-std=", "-march=", "-mcpu=", "-mtune=", "-mavx", "-mfma", "-msse",
      "-mprefer-", "-ffast-math", "-fno-math-errno", "-ffp-", "-fassociative", "-fopenmp",
      "-fno-vectorize", "-fveclib=", "-fdefault-", "-ffixed-", "-ffree-form", "-cpp");
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return flag.starts_with(start); });
}

std::vector<std::string> texts_of(const Node* list) {
  std::vector<std::string> texts;
  if (list == nullptr) return texts;
  for (const Node* item : list->items()) texts.push_back(item->text());
  return texts;
}

Node list_of_texts(const std::vector<std::string>& texts) {
  Node list{.kind = Node::Kind::list};
  for (const std::string& text : texts) list.children.push_back(Node::of(text));
  return list;
}

void write_request(SourceRequest request, Node& message) {
  each_field(
      request,
      [&](std::string_view key, const std::vector<std::string>& texts) {
        message.set(key, list_of_texts(texts));
      },
      [&](std::string_view key, const std::string& text) { message.set(key, Node::of(text)); });
  message.set("ladder", Node::of(request.ladder ? "true" : "false"));
  Node variants{.kind = Node::Kind::list};
  for (const auto& variant : request.variants) variants.children.push_back(list_of_texts(variant));
  message.set("variants", std::move(variants));
}

SourceRequest read_request(const Node& message) {
  Keys keys(message);
  SourceRequest request{.ladder = keys.flag("ladder")};
  each_field(
      request,
      [&](std::string_view key, std::vector<std::string>& texts) {
        texts = texts_of(keys.optional(key));
      },
      [&](std::string_view key, std::string& text) { text = keys.text(key); });
  for (const Node& variant : keys.required("variants").children)
    request.variants.push_back(texts_of(&variant));
  return request;
}

std::map<std::string, std::string> split_facts(const std::vector<std::string>& facts,
                                               std::string_view option) {
  std::map<std::string, std::string> parts;
  for (const std::string_view fact : facts) {
    const std::size_t equals = fact.find('=');
    if (equals == std::string_view::npos)
      refuse("\"{} {}\" has no value; add = and one", option, fact);
    parts[std::string(trim(fact.substr(0, equals)))] = trim(fact.substr(equals + 1));
  }
  return parts;
}

}  // namespace hetcast
