#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {

std::string to_terminal(const MachineFit& fit) {
  const auto percent = [](double share) { return fmt::format("{:.1f}%", 100 * share); };
  Table errors("lrr");
  errors.add({"", "Median error", "p90 error"});
  for (const auto& [name, summary] :
       {std::pair{"before", fit.before}, std::pair{"fitted", fit.fitted},
        std::pair{"cross-validated", fit.cross_validated}}) {
    errors.add({name, percent(summary.median), percent(summary.p90)});
  }
  if (!fit.harness.empty())
    errors.add({"  with the timing program's own time", percent(fit.with_harness.median),
                percent(fit.with_harness.p90)});
  Table keys("lrrr");
  keys.add({"Key", "Before", "After", "Spread"});
  for (const auto& [parameter, before] : fit.changed) {
    keys.add({parameter.key, format_quantity(before, parameter.dimension, 3),
              format_quantity(parameter.value, parameter.dimension, 3),
              percent(parameter.provenance.spread)});
  }
  std::string text = fmt::format("Target  {}, {}\n\n{}\n{}", fit.machine,
                                 counted(static_cast<double>(fit.cases), "case"), errors.text(),
                                 fit.changed.empty() ? "No parameter changed.\n" : keys.text());
  if (!fit.undetermined.empty()) {
    text += fmt::format("\nThese cases cannot determine, or tell apart:\n  {}\n",
                        join(fit.undetermined, "\n  "));
  }
  if (!fit.harness.empty())
    text += "\nLeft out of the machine, as the timing program's own time per call:\n";
  for (const auto& [workload, time] : fit.harness)
    text += fmt::format("  {}: {:.0f} us\n", workload, time / microsecond);
  return text;
}

}  // namespace hetcast
