#include "source/facts.hpp"

#include <filesystem>

#include "formats/fields.hpp"
#include "model/text.hpp"

namespace hetcast {

std::string Line::text() const {
  return fmt::format("{}:{}", std::filesystem::path(file).filename().string(), number);
}

Facts::Facts(const SourceOptions& options) {
  const auto read = [](Table& table, const std::vector<std::string>& facts, Measure measure) {
    for (const auto& fact : split_facts(facts, table.option)) {
      const bool is_time = measure.dimension == Dimension::seconds;
      const std::string key =
          is_time ? fact.first : std::filesystem::path(fact.first).filename().string();
      table.values[key] = located(fmt::format("{} {}", table.option, fact.first), [&] {
        return fact.second == "0" && measure.range != Range::positive
                   ? 0
                   : parse_measure(fact.second, measure);
      });
    }
  };
  read(trips_, options.trips, {Dimension::number, Range::non_negative});
  read(branches_, options.branches, {Dimension::number, Range::share});
  read(calls_, options.calls, {Dimension::seconds, Range::non_negative});
  read(windows_, options.windows, {Dimension::number});
}

std::optional<double> Facts::find(Table& table, std::initializer_list<std::string> keys) {
  for (const std::string& key : keys) {
    if (!table.values.contains(key)) continue;
    table.used.insert(key);
    return table.values.at(key);
  }
  return std::nullopt;
}

void Facts::lack(const Line& line, const std::string& what, const std::string& option) {
  // Code that a compiler has merged has no line.
  const std::string place = line.number > 0 ? line.text() + ": " : "";
  if (asked_.insert(option).second)
    missing_.push_back(fmt::format("  {}{}; add {}", place, what, option));
}

void Facts::check(const std::string& function) const {
  if (!missing_.empty()) {
    refuse("{} cannot be predicted without these facts (the values shown are only examples):\n{}",
           function, join(missing_, "\n"));
  }
  for (const Table* table : {&trips_, &branches_, &calls_, &windows_}) {
    for (const auto& [key, value] : table->values) {
      if (!table->used.contains(key))
        refuse("\"{} {}\" applies to nothing that {} runs; correct it, or leave it out",
               table->option, key, function);
    }
  }
}

}  // namespace hetcast
