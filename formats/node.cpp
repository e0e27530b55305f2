#include "formats/node.hpp"

#include <algorithm>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

std::string subject(const Node& node) {
  return node.key.empty() ? "this entry" : fmt::format("\"{}\"", node.key);
}

}  // namespace

std::string Node::place() const { return fmt::format("{}:{}", file ? *file : "", line); }

const std::string& Node::text() const {
  if (kind == Kind::empty)
    refuse("{}: {} has no value; give it one, and check that the file was not cut short", place(),
           subject(*this));
  if (kind != Kind::scalar)
    refuse("{}: {} must be a single value; put quotes around one that has brackets or a colon",
           place(), subject(*this));
  return scalar;
}

std::vector<const Node*> Node::items() const {
  if (kind != Kind::list) return {this};
  std::vector<const Node*> pointers(children.size());
  std::ranges::transform(children, pointers.begin(), [](const Node& child) { return &child; });
  return pointers;
}

const std::vector<Node>& Node::entries() const {
  if (kind == Kind::map) return children;
  refuse(
      "{}: {} must hold \"key: value\" entries, not {}; check the indentation, and that the file "
      "was not cut short",
      place(), subject(*this),
      kind == Kind::scalar ? fmt::format("\"{:.60}\"", scalar)
                           : std::string(kind == Kind::list ? "a list" : "nothing"));
}

const Node* Node::find(std::string_view wanted) const {
  const auto found = std::ranges::find_if(
      children, [&](const Node& child) { return same_ignoring_case(child.key, wanted); });
  return found == children.end() ? nullptr : &*found;
}

Node& Node::operator[](std::string_view wanted) {
  if (const Node* found = find(wanted))
    return children[static_cast<std::size_t>(found - children.data())];
  return children.emplace_back(Node{.key = std::string(wanted)});
}

void Node::set(std::string_view wanted, Node value) {
  value.key = wanted;
  (*this)[wanted] = std::move(value);
}

Keys::Keys(const Node& map) : map_(map) { static_cast<void>(map.entries()); }

const Node* Keys::optional(std::string_view key) {
  asked_.emplace_back(key);
  return map_.find(key);
}

const Node& Keys::required(std::string_view key) {
  if (const Node* found = optional(key)) return *found;
  for (const Node& entry : map_.children) {
    if (resembles(entry.key, key))
      refuse("{}: unknown key \"{}\"; did you mean \"{}\"?", entry.place(), entry.key, key);
  }
  refuse("{}: the key \"{}\" is missing; add it, and check that the file was not cut short",
         map_.place(), key);
}

std::string Keys::text(std::string_view key) {
  const Node* found = optional(key);
  return found != nullptr ? found->text() : "";
}

bool Keys::flag(std::string_view key) {
  const Node* found = optional(key);
  return found != nullptr && found->as(parse_flag);
}

void Keys::finish() const {
  for (const Node& entry : map_.children) {
    if (std::ranges::none_of(
            asked_, [&](const std::string& key) { return same_ignoring_case(key, entry.key); })) {
      refuse("{}: unknown key \"{}\"; {}", entry.place(), entry.key, suggestion(entry.key, asked_));
    }
    if (const Node* first = map_.find(entry.key); first != &entry) {
      refuse("{}: the key \"{}\" repeats that on line {}; keep one", entry.place(), entry.key,
             first->line);
    }
  }
}

}  // namespace hetcast
