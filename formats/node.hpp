#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/error.hpp"

namespace hetcast {

/// A YAML value that knows where it stood.
struct Node {
  enum class Kind { empty, scalar, list, map };

  Kind kind = Kind::empty;
  /// Its key, within a map.
  std::string key;
  std::string scalar;
  std::vector<Node> children;
  /// Written on one line.
  bool flow = false;
  std::shared_ptr<const std::string> file;
  int line = 0;

  static Node of(std::string text) { return {.kind = Kind::scalar, .scalar = std::move(text)}; }
  static Node map(bool flow = false) { return {.kind = Kind::map, .flow = flow}; }
  bool operator==(const Node&) const = default;

  /// "file:line".
  [[nodiscard]] std::string place() const;
  /// Refuses anything but a single value.
  [[nodiscard]] const std::string& text() const;
  /// The entries of a list; anything else counts as a list of one.
  [[nodiscard]] std::vector<const Node*> items() const;
  /// The entries of a map; refuses anything else.
  [[nodiscard]] const std::vector<Node>& entries() const;
  /// Keys match in any letter case.
  [[nodiscard]] const Node* find(std::string_view wanted) const;
  /// The entry for `wanted`, added at the end if there is none.
  Node& operator[](std::string_view wanted);
  void set(std::string_view wanted, Node value);

  /// `parse(text())`, with this place before any refusal.
  template <class Parse>
  auto as(const Parse& parse) const {
    const std::string& value = text();
    try {
      return parse(value);
    } catch (const InputError& error) {
      refuse("{}: {}{}", place(), key.empty() ? "" : key + ": ", error.what());
    }
  }
};

/// Hands out the entries of a map, and refuses those that nobody asked for.
class Keys {
 public:
  explicit Keys(const Node& map);

  const Node* optional(std::string_view key);
  const Node& required(std::string_view key);
  /// The text under `key`, or none.
  std::string text(std::string_view key);
  bool flag(std::string_view key);
  /// Refuses an unknown key, with a suggestion.
  void finish() const;

 private:
  const Node& map_;
  std::vector<std::string> asked_;
};

}  // namespace hetcast
