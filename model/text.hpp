#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hetcast {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] bool same_ignoring_case(std::string_view a, std::string_view b);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(std::span<const std::string> parts, std::string_view separator);

/// "1 node", "2 nodes".
[[nodiscard]] std::string counted(double count, std::string_view noun);

/// Whether `word` is a likely misspelling of `intended`.
[[nodiscard]] bool resembles(std::string_view word, std::string_view intended);

/// The remedy for an unknown `word`: the nearest of `known`, or else a list of them.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace hetcast
