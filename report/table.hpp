#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hetcast {

/// Columns of text, padded to line up.
class Table {
 public:
  /// One letter for each column: l or r.
  explicit Table(std::string_view alignment) : alignment_(alignment) {}

  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  [[nodiscard]] std::string text(std::string_view indent = "") const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

/// `text` with control characters, other than line ends, replaced: names from a file must not
/// drive the terminal.
[[nodiscard]] std::string printable(std::string text);

}  // namespace hetcast
