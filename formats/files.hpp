#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "model/units.hpp"

namespace hetcast {

/// The text of a UTF-8 file, without its byte-order mark, and with LF for a lone CR. Refuses a
/// longer one than `limit`.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, Bytes limit);

/// Fails now if `replace_file` could not create `path` later. Creates its folder.
void check_writable(const std::filesystem::path& path);

/// Readers see the old file or the new one, never a part. A link keeps pointing at the result.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace hetcast
