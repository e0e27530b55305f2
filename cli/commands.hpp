#pragma once

#include "cli/command_line.hpp"

namespace hetcast {

enum class ExitStatus { done = 0, gate_failed = 1, bad_input = 2, environment_failed = 3 };

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view usage;
  std::vector<Option> options;
  std::size_t most_operands;
  ExitStatus (*run)(const Words& words);
};

[[nodiscard]] std::vector<Command> commands();

/// To stdout. Fails if it cannot be written, as on a full disk.
void print_result(const std::string& text);
/// To stderr.
void print_message(const std::string& text);

}  // namespace hetcast
