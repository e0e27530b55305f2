#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace hetcast {

/// The modules that flang's `diagnostics` say it lacks.
[[nodiscard]] std::set<std::string> missing_modules(const std::string& diagnostics);

/// The file that defines `module`: beside `files`, one folder up, or in a folder below one of
/// these. Empty where there is none, or the nearest such place has several.
[[nodiscard]] std::string find_module(const std::string& module,
                                      const std::vector<std::string>& files);

/// The text of `file` with empty lines for each procedure that uses `module`, as those that call an
/// I/O library do. None, if anything but a procedure other than `kept` uses it.
[[nodiscard]] std::optional<std::string> without_users_of(const std::string& module,
                                                          const std::string& file,
                                                          const std::string& kept);

}  // namespace hetcast
