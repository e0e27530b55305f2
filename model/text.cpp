#include "model/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <numeric>

namespace hetcast {
namespace {

char lower(char letter) {
  return static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
}

/// Edits that turn `a` into `b`; swapping two neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (!text.empty() && is_visible(text.front()) && is_visible(text.back())) return text;
  // Text pasted from a datasheet or a web page often has no-break spaces.
  constexpr std::array<std::string_view, 6> blanks{" ", "\t", "\r", "\n", "\u00A0", "\u202F"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : blanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{:.15g} {}{}", count, noun, count == 1 ? "" : "s");
}

bool resembles(std::string_view word, std::string_view intended) {
  const std::size_t allowed = (std::min(word.size(), intended.size()) + 2) / 4;
  return word.size() <= intended.size() + allowed && edit_distance(word, intended) <= allowed;
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
  if (known.empty()) return "none is defined here";
  const std::string wanted = lower_case(word);
  std::vector<std::string> near;
  for (const std::string& candidate : known) {
    if (resembles(word, candidate) ||
        (word.size() > 2 && candidate.find(wanted) < candidate.size())) {
      near.push_back(candidate);
    }
  }
  std::ranges::stable_sort(near, {},
                           [&](const std::string& name) { return edit_distance(word, name); });
  near.resize(std::min<std::size_t>(near.size(), 4));
  if (!near.empty()) return fmt::format("did you mean \"{}\"?", join(near, "\" or \""));
  constexpr std::size_t most_listed = 24;
  return fmt::format("choose from {}{}",
                     join(known.first(std::min(known.size(), most_listed)), ", "),
                     known.size() > most_listed ? ", ..." : "");
}

}  // namespace hetcast
