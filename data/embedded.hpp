#pragma once

#include <span>
#include <string_view>

namespace hetcast {

/// data/<folder>/<name>.yaml
struct EmbeddedFile {
  std::string_view folder;
  std::string_view name;
  std::string_view text;
};

[[nodiscard]] std::span<const EmbeddedFile> embedded_files();

}  // namespace hetcast
