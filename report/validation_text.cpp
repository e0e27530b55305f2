#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {

std::string to_terminal(const Validation& validation) {
  const auto signed_percent = [](double share) { return fmt::format("{:+.0f}%", 100 * share); };
  Table cases("llrrrlrl");
  cases.add({"Workload", "Case", "Measured", "Predicted", "Error", "In 90%", "Roofline", "Limit"});
  for (const ValidationCase& one : validation.cases) {
    if (!one.failure.empty()) {
      cases.add({one.workload, one.label, "failed: " + one.failure});
      continue;
    }
    cases.add({one.workload, one.label, to_text(one.measured), to_text(one.predicted.time),
               signed_percent(one.error_of(one.predicted)),
               one.covered_by(one.predicted) ? "yes" : "no",
               one.roofline.time > Seconds{} ? signed_percent(one.error_of(one.roofline)) : "-",
               std::string(name_of(one.predicted.bottleneck))});
    for (const auto& [name, measured, predicted] : one.phases) {
      if (std::max(measured, predicted) > 0.02 * one.measured)
        cases.add({"", "  " + name, to_text(measured), to_text(predicted),
                   signed_percent(predicted / measured - 1), "", "", ""});
    }
  }
  Table summary("lrrrr");
  summary.add({"Model", "Median error", "p90 error", "Worst", "In 90% interval"});
  const auto add = [&](const std::string& model, const std::optional<ErrorSummary>& errors) {
    const auto percent = [](double share) { return fmt::format("{:.1f}%", 100 * share); };
    if (errors)
      summary.add({model, percent(errors->median), percent(errors->p90), percent(errors->worst),
                   percent(errors->coverage)});
  };
  add("hetcast", validation.errors);
  add("roofline", validation.roofline_errors);
  return fmt::format("Target  {}\n\n{}\n{}{}, {} failed\n",
                     validation.target.empty() ? "none resolved" : validation.target, cases.text(),
                     validation.errors ? summary.text() : "",
                     counted(static_cast<double>(validation.cases.size()), "case"),
                     validation.failures);
}

}  // namespace hetcast
