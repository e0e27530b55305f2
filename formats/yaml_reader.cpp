#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "formats/files.hpp"
#include "formats/yaml.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::size_t deepest_nesting = 64;
/// Both count the copies that aliases make.
constexpr std::size_t most_values = 200'000;
constexpr std::size_t most_characters = 16'000'000;
constexpr std::size_t most_marks = 500'000;

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string name)
      : root_{.file = std::make_shared<const std::string>(std::move(name)), .line = 1} {}

  Node take() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(at(mark, {}), anchor); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      refuse("{}: an alias refers to the entry that holds it; remove it", at(mark, {}).place());
    count(found->second, open_.size(), mark.line + 1);
    add(at(mark, found->second), YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    add(at(mark, Node::of(value)), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(at(mark, {.kind = Node::Kind::list, .flow = style == YAML::EmitterStyle::Flow}), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(at(mark, Node::map(style == YAML::EmitterStyle::Flow)), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    /// In a map, the key that waits for its value.
    std::optional<Node> key;
  };

  [[nodiscard]] Node at(const YAML::Mark& mark, Node node) const {
    node.file = root_.file;
    node.line = mark.line + 1;
    return node;
  }

  void count(const Node& node, std::size_t depth, int line) {
    characters_ += node.key.size() + node.scalar.size();
    if (depth > deepest_nesting)
      refuse("{}:{}: entries nest more than {} deep; flatten them", *root_.file, line,
             deepest_nesting);
    if (++values_ > most_values || characters_ > most_characters) {
      refuse(
          "{}:{}: the file has more than {} values or {} characters once its aliases are expanded; "
          "shorten it",
          *root_.file, line, most_values, most_characters);
    }
    for (const Node& child : node.children) count(child, depth + 1, line);
  }

  void open(Node node, YAML::anchor_t anchor) {
    count(node, open_.size(), node.line);
    open_.push_back({std::move(node), anchor, {}});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    add(std::move(done.node), done.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor || node.kind <= Node::Kind::scalar)
      count(node, open_.size(), node.line);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (node.kind == Node::Kind::empty) return;
      if (root_.kind != Node::Kind::empty)
        refuse("{}: a second document starts here; keep one in a file", node.place());
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::map) {
      if (!parent.key) {
        parent.key = std::move(node);
        return;
      }
      node.key = parent.key->text();
      node.line = parent.key->line;
      parent.key.reset();
    }
    parent.node.children.push_back(std::move(node));
  }

  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t values_ = 0;
  std::size_t characters_ = 0;
};

/// yaml-cpp's own messages name none of these causes.
std::string_view remedy_for(std::string_view text) {
  if (trim(text).starts_with("```") || trim(text).ends_with("```"))
    return "remove the lines with ```";
  if (text.contains("\n\t")) return "indent with spaces, not tabs";
  if (text.contains("\u00a0")) return "replace its no-break spaces with plain ones";
  return "check the indentation, brackets and quotes, and that the file was not cut short";
}

}  // namespace

Node parse_yaml(std::string_view text, std::string name) {
  // yaml-cpp holds all the tokens of a bracket that may be a key before it reports the first.
  const auto is_mark = [](char letter) {
    return std::string_view("[]{},:?&*!'\"").contains(letter);
  };
  if (text.size() > most_marks &&
      std::cmp_greater(std::ranges::count_if(text, is_mark), most_marks))
    refuse("{}: the file has more than {} brackets and other marks; shorten it", name, most_marks);
  std::istringstream stream{std::string(text)};
  TreeBuilder builder(name);
  try {
    YAML::Parser parser(stream);
    // yaml-cpp reports empty documents without end on some bad input, so the count is bounded.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents > 2)
        refuse("{}:1: this is not one YAML document; remove any stray comma or \"---\"", name);
    }
  } catch (const YAML::Exception& error) {
    refuse("{}:{}: this is not valid YAML ({}); {}", name, error.mark.line + 1, error.msg,
           remedy_for(text));
  }
  return builder.take();
}

Node read_yaml(const std::filesystem::path& path) {
  return parse_yaml(read_text(path, largest_yaml_file), path.string());
}

void check_format(Keys& keys) {
  keys.required("format").as([](const std::string& text) {
    if (plain_number(text) != format_version) {
      refuse(
          "\"{}\" is not a format that this hetcast reads; write \"format: {}\", or use a later "
          "hetcast",
          text, format_version);
    }
  });
}

const Node& open_document(Keys& keys, const Node& document, std::string_view kind) {
  check_format(keys);
  for (const std::string_view other : {"workload", "machine", "gpu", "network"}) {
    if (document.find(kind) == nullptr && document.find(other) != nullptr &&
        (other != "network" || document.find("nodes") == nullptr)) {
      refuse("{}: this file describes a {}, not a {}; name a {} file", document.place(), other,
             kind, kind);
    }
  }
  return keys.required(kind);
}

}  // namespace hetcast
