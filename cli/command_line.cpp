#include "cli/command_line.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "model/error.hpp"
#include "model/text.hpp"
#include "report/table.hpp"

namespace hetcast {
namespace {

namespace po = boost::program_options;

std::string_view long_name(const Option& option) { return split(option.spelling, ',')[0]; }

}  // namespace

std::vector<std::string> Words::all(std::string_view name) const {
  const auto found = options.find(name);
  return found == options.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Words::one(std::string_view name) const {
  const std::vector<std::string> values = all(name);
  return values.empty() ? std::nullopt : std::optional(values[0]);
}

Words parse_words(const std::vector<std::string>& words, std::span<const Option> options) {
  po::options_description description;
  std::vector<std::string> known;
  for (const Option& option : options) {
    description.add_options()(
        std::string(option.spelling).c_str(),
        new po::untyped_value(
            option.value.empty()));  // NOLINT(cppcoreguidelines-owning-memory): Boost owns it
    known.push_back(fmt::format("--{}", long_name(option)));
  }
  const auto end = std::ranges::find(words, "--");
  Words parsed{.passed_on = {end + (end == words.end() ? 0 : 1), words.end()}};
  try {
    // Guessing would let --gpu and --gpus stand for each other.
    constexpr int style =
        po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    for (const po::option& word : po::command_line_parser(std::vector(words.begin(), end))
                                      .options(description)
                                      .style(style)
                                      .run()
                                      .options) {
      const bool again = parsed.has(word.string_key);
      std::vector<std::string>& values =
          word.string_key.empty() ? parsed.operands : parsed.options[word.string_key];
      values.insert(values.end(), word.value.begin(), word.value.end());
      if (again && values.size() > 1 &&
          !std::ranges::find(options, word.string_key, long_name)->repeats) {
        refuse("--{} is given twice, as \"{}\" and \"{}\"; keep one", word.string_key, values[0],
               values[1]);
      }
    }
  } catch (const po::unknown_option& error) {
    const std::string name(split(error.get_option_name(), '=')[0]);
    refuse("unknown option \"{}\"; {}", name, suggestion(name, known));
  } catch (const po::error& error) {
    refuse("{}; see --help", error.what());
  }
  return parsed;
}

std::string describe_options(std::span<const Option> options) {
  Table table("ll");
  for (const Option& option : options) {
    const std::vector<std::string_view> forms = split(option.spelling, ',');
    table.add({fmt::format("{}--{} {}", forms.size() > 1 ? fmt::format("-{}, ", forms[1]) : "",
                           forms[0], option.value),
               std::string(option.help)});
  }
  return table.text("  ");
}

}  // namespace hetcast
