#include <algorithm>

#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_changes = 8;

std::string points_of(const Sweep& sweep) {
  const bool scales = !sweep.scaling.empty();
  Table table(std::string(sweep.names.size(), 'l') + (scales ? "rrrrl" : "rrl"));
  std::vector<std::string> row = sweep.names;
  row.insert(row.end(), {"Time", "90% interval"});
  if (scales) row.insert(row.end(), {"Efficiency", "Node-hours"});
  row.emplace_back("Bottleneck");
  table.add(row);
  for (const SweepPoint& point : sweep.points) {
    if (!point.failure.empty()) continue;
    row = point.values;
    row.insert(row.end(),
               {to_text(point.forecast.time), fmt::format("{} to {}", to_text(point.forecast.low),
                                                          to_text(point.forecast.high))});
    if (scales)
      row.insert(row.end(), {fmt::format("{:.0f}%", 100 * point.efficiency.value_or(0)),
                             fmt::format("{:.3g}", point.node_hours())});
    row.emplace_back(name_of(point.forecast.bottleneck));
    table.add(row);
  }
  return table.text();
}

}  // namespace

std::vector<std::pair<std::string, std::string>> findings_of(const Sweep& sweep) {
  std::vector<std::pair<std::string, std::string>> findings;
  if (sweep.fewest) {
    const SweepPoint& point = sweep.points[*sweep.fewest];
    findings.emplace_back(
        "Fewest nodes",
        fmt::format("{} ends within {} ({}, at most {}), for {:.3g} node-hours",
                    sweep.label(*sweep.fewest), to_text(sweep.deadline.value_or(Seconds{})),
                    to_text(point.forecast.time), to_text(point.forecast.high),
                    point.node_hours()));
  } else if (sweep.deadline) {
    findings.emplace_back(
        "Fewest nodes", fmt::format("no point is sure to end within {}", to_text(*sweep.deadline)));
  }
  if (sweep.rival) {
    const double ratio =
        sweep.points[*sweep.rival].forecast.time / sweep.points[sweep.best].forecast.time;
    findings.emplace_back(
        "Ranking", fmt::format("{}{} is {:.2f}x as fast as {}{}",
                               sweep.undecided_by.empty() ? "" : "undecided: ",
                               sweep.label(sweep.best), ratio, sweep.label(*sweep.rival),
                               sweep.undecided_by.empty()
                                   ? ""
                                   : ", but any of these assumed values could reverse that: " +
                                         join(sweep.undecided_by, ", ")));
  }
  findings.emplace_back("Fastest", fmt::format("{}, in {}", sweep.label(sweep.best),
                                               to_text(sweep.points[sweep.best].forecast.time)));
  for (const std::size_t point :
       std::span(sweep.changes).first(std::min(most_changes, sweep.changes.size())))
    findings.emplace_back(
        "Bottleneck",
        fmt::format("becomes {} at {}", name_of(sweep.points[point].forecast.bottleneck),
                    sweep.label(point)));
  const auto failed = [](const SweepPoint& point) { return !point.failure.empty(); };
  if (const auto first = std::ranges::find_if(sweep.points, failed); first != sweep.points.end()) {
    findings.emplace_back(
        "Skipped",
        fmt::format(
            "{}, such as {}: {}",
            counted(static_cast<double>(std::ranges::count_if(sweep.points, failed)), "point"),
            sweep.label(static_cast<std::size_t>(first - sweep.points.begin())), first->failure));
  }
  for (const std::string& sentence : sweep.assumptions)
    findings.emplace_back(&sentence == sweep.assumptions.data() ? "Assumed" : "", sentence);
  return findings;
}

std::string to_terminal(const Sweep& sweep) {
  Table head("ll");
  head.add({"Target", sweep.target});
  head.add(
      {"Workload", sweep.workload +
                       (sweep.scaling.empty() ? "" : fmt::format(" ({} scaling)", sweep.scaling))});
  for (const auto& [title, sentence] : findings_of(sweep)) head.add({title, sentence});
  return head.text() + "\n" + points_of(sweep);
}

}  // namespace hetcast
