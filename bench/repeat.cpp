// Runs a command three times in one process, as a C++ program would call the library, and prints
// the least seconds. Usage: hetcast-repeat COMMAND [OPTIONS]

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "cli/commands.hpp"

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const std::vector<hetcast::Command> known = hetcast::commands();
  const auto command = std::ranges::find(known, words.at(0), &hetcast::Command::name);
  if (command == known.end()) return 2;
  const hetcast::Words parsed =
      hetcast::parse_words({words.begin() + 1, words.end()}, command->options);
  double least = HUGE_VAL;
  for (int turn = 0; turn < 3; ++turn) {
    const auto start = std::chrono::steady_clock::now();
    command->run(parsed);
    least = std::min(
        least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  hetcast::print_result(fmt::format("\n{}\n", least));
  return 0;
} catch (const std::exception& error) {
  hetcast::print_message(error.what());
  return 2;
}
