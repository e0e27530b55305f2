#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {

std::string to_terminal(std::span<const CatalogueEntry> entries) {
  std::vector<std::string> groups;
  for (auto entry = entries.begin(); entry != entries.end();) {
    const std::string& kind = entry->kind;
    Table table("ll");
    for (; entry != entries.end() && entry->kind == kind; ++entry) {
      table.add({entry->name, entry->description});
      if (!entry->parameters.empty()) table.add({"", "  " + join(entry->parameters, " ")});
    }
    groups.push_back(fmt::format("{}:\n{}", kind, table.text("  ")));
  }
  return join(groups, "\n");
}

std::string to_terminal(std::span<const KeyValue> keys) {
  Table table("lrlr");
  table.add({"Key", "Value", "Origin", "Spread"});
  for (const auto& [key, value, dimension, provenance] : keys) {
    table.add({key, format_quantity(value, dimension, 4), std::string(name_of(provenance.origin)),
               fmt::format("{:.1f}%", 100 * provenance.spread)});
  }
  return table.text();
}

}  // namespace hetcast
