#include "formats/subscript.hpp"

#include <algorithm>
#include <cctype>

#include "model/error.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::size_t longest_element = 400;
constexpr auto none = std::string_view::npos;

bool in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The positions of `wanted` characters outside all brackets, counting a bracket itself as outside.
std::vector<std::size_t> outermost(std::string_view text, std::string_view wanted) {
  std::vector<std::size_t> positions;
  int depth = 0;
  for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
    if (text[i] == ')' || text[i] == ']') --depth;
    if (depth == 0 && wanted.find(text[i]) != none) positions.push_back(i);
    if (text[i] == '(' || text[i] == '[') ++depth;
  }
  if (depth != 0) refuse("the brackets of \"{}\" do not match; close each one", text);
  return positions;
}

/// The last of `operators` that joins two operands, as opposed to a sign or an exponent's.
std::size_t last_operator(std::string_view text, std::string_view operators) {
  std::size_t found = none;
  for (const std::size_t position : outermost(text, operators)) {
    const std::string_view left = trim(text.substr(0, position));
    const std::string_view word = left.substr(left.find_last_of(" +-*/^(),[]") + 1);
    const bool exponent =
        word.find_first_of("0123456789.") == 0 && (left.ends_with('e') || left.ends_with('E'));
    if (!left.empty() && !exponent &&
        (in_word(left.back()) || left.ends_with(')') || left.ends_with(']')))
      found = position;
  }
  return found;
}

bool mentions(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != none; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !in_word(text[at - 1])) && (end == text.size() || !in_word(text[end])))
      return true;
  }
  return false;
}

bool varies(std::string_view text, const std::vector<std::string>& indices) {
  return text.find('[') != none || mentions(text, "random") ||
         std::ranges::any_of(indices,
                             [&](const std::string& index) { return mentions(text, index); });
}

void apply(AffineText& value, char operation, const AffineText& other) {
  const auto combine = [&](std::string& left, const std::string& right) {
    const bool sum = operation == '+' || operation == '-';
    if (sum ? right == "0" : left == "0") return;
    if ((operation == '+' && left == "0") || (operation == '*' && left == "1")) {
      left = right;
    } else {
      left = operation == '-' && left == "0" && plain_number(right)
                 ? fmt::format("{}", -plain_number(right).value_or(0))
                 : fmt::format("({}){}({})", left, operation, right);
    }
  };
  const bool scaling = operation == '*' || operation == '/';
  combine(value.offset, other.offset);
  for (std::size_t i = 0; i < value.coefficients.size(); ++i)
    combine(value.coefficients[i], scaling ? other.offset : other.coefficients[i]);
  value.irregular |= other.irregular;
  value.lookups.insert(value.lookups.end(), other.lookups.begin(), other.lookups.end());
}

}  // namespace

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts;
  std::size_t start = 0;
  for (const std::size_t comma : outermost(text, ",")) {
    parts.emplace_back(trim(text.substr(start, comma - start)));
    start = comma + 1;
  }
  parts.emplace_back(trim(text.substr(start)));
  return parts;
}

ElementText parse_element(std::string_view text) {
  if (text.size() > longest_element)
    refuse("an array element has over {} characters; name its parts under \"let\"",
           longest_element);
  const std::vector<std::size_t> brackets = outermost(text, "[]");
  ElementText element{.array = std::string(trim(text.substr(0, text.find('['))))};
  for (std::size_t i = 0; i < brackets.size(); i += 2) {
    const std::size_t next = i + 2 < brackets.size() ? brackets[i + 2] : text.size();
    if (i + 1 == brackets.size() ||
        !trim(text.substr(brackets[i + 1] + 1, next - brackets[i + 1] - 1)).empty()) {
      refuse("\"{}\" is not one array element; write such as a[i][j], with commas between elements",
             text);
    }
    for (std::string& subscript :
         split_list(text.substr(brackets[i] + 1, brackets[i + 1] - brackets[i] - 1)))
      element.subscripts.push_back(std::move(subscript));
  }
  return element;
}

AffineText parse_subscript(std::string_view text, const std::vector<std::string>& indices) {
  text = trim(text);
  AffineText value{.coefficients = std::vector<std::string>(indices.size(), "0")};
  const std::size_t sum = last_operator(text, "+-");
  const std::size_t split = sum != none ? sum : last_operator(text, "*/");
  const std::string_view left = text.substr(0, split);
  const std::string_view right = split != none ? text.substr(split + 1) : "";
  if (!varies(text, indices)) {
    value.offset = text;
  } else if (split != none && (sum != none || !varies(right, indices))) {
    value = parse_subscript(left, indices);
    apply(value, text[split], parse_subscript(right, indices));
  } else if (split != none && text[split] == '*' && !varies(left, indices)) {
    value = parse_subscript(right, indices);
    apply(value, '*', parse_subscript(left, indices));
  } else if (split == none && (text.starts_with('-') || text.starts_with('+'))) {
    apply(value, text[0], parse_subscript(text.substr(1), indices));
  } else if (split == none && text.starts_with('(') &&
             outermost(text, ")").front() == text.size() - 1) {
    value = parse_subscript(text.substr(1, text.size() - 2), indices);
  } else if (const auto index = std::ranges::find(indices, text); index != indices.end()) {
    value.coefficients[static_cast<std::size_t>(index - indices.begin())] = "1";
  } else if (text == "random" || (split == none && text.ends_with(']'))) {
    value.irregular = true;
    if (text != "random") value.lookups.emplace_back(text);
  } else {
    refuse(
        "\"{}\" is not linear in the loop indices; write sums such as i * n + j - 1, a lookup such "
        "as col[j], or random",
        text);
  }
  return value;
}

}  // namespace hetcast
