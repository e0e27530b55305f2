#pragma once

#include <string>
#include <vector>

namespace hetcast {

/// The flags of `file` in the compile_commands.json that is `named`, or else in the nearest one.
[[nodiscard]] std::vector<std::string> recorded_flags(const std::string& file,
                                                      const std::string& named,
                                                      std::vector<std::string>& assumptions);

}  // namespace hetcast
