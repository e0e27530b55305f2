#include <yaml-cpp/emitter.h>

#include <map>

#include "formats/yaml.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

void emit(YAML::Emitter& out, const Node& node) {
  if (node.kind == Node::Kind::empty) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    out << node.scalar;
  } else {
    const bool map = node.kind == Node::Kind::map;
    out << (node.flow ? YAML::Flow : YAML::Block) << (map ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& child : node.children) {
      if (map) out << YAML::Key << child.key << YAML::Value;
      emit(out, child);
    }
    out << (map ? YAML::EndMap : YAML::EndSeq);
  }
}

void index_lines(const Node& node, const std::string& path, std::map<std::string, int>& lines) {
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const Node& child = node.children[i];
    const std::string name =
        fmt::format("{}/{}", path, node.kind == Node::Kind::map ? child.key : std::to_string(i));
    lines[name] = child.line;
    index_lines(child, name, lines);
  }
}

std::string_view comment_in(std::string_view line) {
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool starts_word = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
    if (quote != 0) {
      if (line[i] == quote) quote = 0;
    } else if (starts_word && (line[i] == '"' || line[i] == '\'')) {
      quote = line[i];
    } else if (starts_word && line[i] == '#') {
      return trim(line.substr(i));
    }
  }
  return {};
}

std::string with_comments(const std::string& text, std::string_view earlier) {
  std::map<std::string, int> before;
  std::map<std::string, int> after;
  if (earlier.contains('#')) {
    index_lines(parse_yaml(earlier, ""), "", before);
    index_lines(parse_yaml(text, ""), "", after);
  }
  std::map<int, int> moved;
  for (const auto& [path, line] : before) {
    if (after.contains(path)) moved.emplace(line, after[path]);
  }
  const std::vector<std::string_view> lines = split(text, '\n');
  std::multimap<int, std::string_view> comments;
  int number = 0;
  for (const std::string_view line : split(earlier, '\n')) {
    const auto next = moved.lower_bound(++number);
    if (!comment_in(line).empty())
      comments.emplace(next == moved.end() ? static_cast<int>(lines.size()) : next->second,
                       comment_in(line));
  }
  std::string result;
  number = 0;
  for (const std::string_view line : lines) {
    const std::string_view indent = line.substr(0, line.find_first_not_of(' '));
    for (auto [comment, end] = comments.equal_range(++number); comment != end; ++comment)
      result += fmt::format("{}{}\n", indent, comment->second);
    if (!line.empty()) result += fmt::format("{}\n", line);
  }
  return result;
}

}  // namespace

std::string write_yaml(const Node& document, std::string_view earlier) {
  YAML::Emitter out;
  emit(out, document);
  return with_comments(fmt::format("{}\n", out.c_str()), earlier);
}

}  // namespace hetcast
