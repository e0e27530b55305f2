#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace hetcast {

/// The user's input or request is at fault. The message gives the bad value and the remedy.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The host, a file system or a helper program failed.
class EnvironmentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... arguments) {
  throw InputError(fmt::format(message, std::forward<Args>(arguments)...));
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... arguments) {
  throw EnvironmentError(fmt::format(message, std::forward<Args>(arguments)...));
}

/// Runs `action`, and puts `place` ("file:line", or an option) before any refusal from it.
template <class Action>
decltype(auto) located(const std::string& place, Action&& action) {
  try {
    return std::forward<Action>(action)();
  } catch (const InputError& error) {
    refuse("{}: {}", place, error.what());
  }
}

/// For hetcast's own bugs, never for input.
inline void expects(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

}  // namespace hetcast
