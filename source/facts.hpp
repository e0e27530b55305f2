#pragma once

#include <algorithm>
#include <optional>
#include <set>

#include "source/request.hpp"

namespace hetcast {

/// A line of the user's code.
struct Line {
  std::string file;
  unsigned number = 0;

  /// The file's own name, and the line.
  [[nodiscard]] std::string text() const;
  auto operator<=>(const Line&) const = default;
};

/// What the user said of the code, what had to be assumed, and what is still missing.
class Facts {
 public:
  explicit Facts(const SourceOptions& options);

  [[nodiscard]] std::optional<double> trips(const Line& line) {
    return find(trips_, {line.text(), std::to_string(line.number)});
  }
  [[nodiscard]] std::optional<double> chance(const Line& line) {
    return find(branches_, {line.text(), std::to_string(line.number)});
  }
  [[nodiscard]] std::optional<double> call_seconds(const std::string& name) {
    return find(calls_, {name});
  }
  [[nodiscard]] std::optional<double> window(const std::string& array) {
    return find(windows_, {array});
  }

  void assume(const std::string& sentence) {
    if (!std::ranges::contains(assumptions_, sentence)) assumptions_.push_back(sentence);
  }
  /// Only the first place that needs an `option` is named.
  void lack(const Line& line, const std::string& what, const std::string& option);

  [[nodiscard]] const std::vector<std::string>& assumptions() const { return assumptions_; }
  /// Refuses with every missing fact at once, or else with a given one that applied to nothing.
  void check(const std::string& function) const;

 private:
  struct Table {
    std::string_view option;
    std::map<std::string, double> values;
    std::set<std::string> used;
  };
  static std::optional<double> find(Table& table, std::initializer_list<std::string> keys);

  Table trips_{"--trips"};
  Table branches_{"--branch"};
  Table calls_{"--call"};
  Table windows_{"--window"};
  std::vector<std::string> assumptions_;
  std::vector<std::string> missing_;
  std::set<std::string> asked_;
};

}  // namespace hetcast
