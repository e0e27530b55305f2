#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hetcast {

struct Option {
  /// "name", or "name,x" with a short form.
  std::string_view spelling;
  /// What its value is called in the help. Empty for a switch.
  std::string_view value;
  std::string_view help;
  bool repeats = false;
};

/// What the user typed after the command's name.
struct Words {
  std::map<std::string, std::vector<std::string>, std::less<>> options;
  std::vector<std::string> operands;
  /// What follows "--", for a compiler.
  std::vector<std::string> passed_on;

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> one(std::string_view name) const;
};

[[nodiscard]] Words parse_words(const std::vector<std::string>& words,
                                std::span<const Option> options);

[[nodiscard]] std::string describe_options(std::span<const Option> options);

}  // namespace hetcast
