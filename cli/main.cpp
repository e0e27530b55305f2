#include <algorithm>

#include "api/hetcast.hpp"
#include "cli/commands.hpp"
#include "model/error.hpp"
#include "model/text.hpp"
#include "report/table.hpp"

namespace hetcast {
namespace {

std::string overview(const std::vector<Command>& known) {
  Table table("ll");
  for (const Command& command : known)
    table.add({std::string(command.name), std::string(command.summary)});
  return fmt::format(
      "usage: hetcast COMMAND [OPTIONS]\n\n{}\n\"hetcast COMMAND --help\" lists a command's "
      "options.\n",
      table.text("  "));
}

ExitStatus run(const std::vector<std::string>& arguments) {
  const std::vector<Command> known = commands();
  if (arguments.empty()) refuse("name a command\n{}", trim(overview(known)));
  const std::string& name = arguments[0];
  if (name == "--version" || name == "--help" || name == "-h" || name == "help") {
    print_result(name == "--version" ? "hetcast " HETCAST_VERSION "\n" : overview(known));
    return ExitStatus::done;
  }
  const auto command = std::ranges::find(known, name, &Command::name);
  if (command == known.end()) {
    std::vector<std::string> names(known.size());
    std::ranges::transform(known, names.begin(), &Command::name);
    refuse("unknown command \"{}\"; {}", name, suggestion(name, names));
  }
  const Words words = parse_words({arguments.begin() + 1, arguments.end()}, command->options);
  if (words.has("help")) {
    print_result(fmt::format("usage: hetcast {} {}\n{}\n\n{}", name, command->usage,
                             command->summary, describe_options(command->options)));
    return ExitStatus::done;
  }
  if (!words.passed_on.empty() && !words.has("function"))
    refuse("\"{}\" after -- goes with source files and --function; leave it out",
           words.passed_on[0]);
  if (words.operands.size() > command->most_operands) {
    refuse("unexpected \"{}\"; the usage is: hetcast {} {}", words.operands[command->most_operands],
           name, command->usage);
  }
  // Before the work, which may take a minute.
  if (const auto file = words.one("report")) check_report_file(*file);
  return command->run(words);
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  using hetcast::ExitStatus;
  try {
    return static_cast<int>(hetcast::run({arguments + 1, arguments + count}));
  } catch (const hetcast::InputError& error) {
    hetcast::print_message(error.what());
    return static_cast<int>(ExitStatus::bad_input);
  } catch (const std::exception& error) {
    hetcast::print_message(error.what());
    return static_cast<int>(ExitStatus::environment_failed);
  }
}
