#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "formats/node.hpp"
#include "model/units.hpp"

namespace hetcast {

inline constexpr int format_version = 1;
inline constexpr Bytes largest_yaml_file = 4 * mebibyte;

/// One document. `name` stands for its file in messages.
[[nodiscard]] Node parse_yaml(std::string_view text, std::string name);
[[nodiscard]] Node read_yaml(const std::filesystem::path& path);

/// Checks the `format` key of a document.
void check_format(Keys& keys);

/// Also checks that the document is a `kind`, and returns the entry of that key, which names it.
const Node& open_document(Keys& keys, const Node& document, std::string_view kind);

/// Any comments of `earlier`, another version of the document, go above the entries they stood by.
[[nodiscard]] std::string write_yaml(const Node& document, std::string_view earlier = {});

}  // namespace hetcast
