#include <algorithm>
#include <map>

#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/page.hpp"
#include "report/svg.hpp"
#include "report/terminal.hpp"

namespace hetcast {
namespace {

/// The varied name that runs along a chart, and its value at each point.
struct Abscissa {
  std::size_t position = 0;
  ChartAxis axis;
  std::vector<double> values;
};

std::optional<Abscissa> read_abscissa(const Sweep& sweep, std::size_t position) {
  for (const Dimension dimension : swept_dimensions) {
    Abscissa along{position, {sweep.names[position], dimension}};
    try {
      for (const SweepPoint& point : sweep.points)
        along.values.push_back(parse_quantity(point.values[position], dimension));
    } catch (const InputError&) {
      continue;
    }
    const auto [least, most] = std::ranges::minmax(along.values);
    along.axis.logarithmic = least > 0 && most >= 8 * least;
    if (least < most) return along;
  }
  return std::nullopt;
}

/// The nodes if they vary, or else the last name that has numbers.
std::optional<Abscissa> choose_abscissa(const Sweep& sweep) {
  std::optional<Abscissa> chosen;
  for (std::size_t i = 0; i < sweep.names.size(); ++i) {
    if (chosen && chosen->axis.name == "nodes") break;
    if (auto along = read_abscissa(sweep, i)) chosen = std::move(along);
  }
  return chosen;
}

Mark time_mark(const SweepPoint& point, double x, std::string name) {
  return {x, point.forecast.time.si(), std::move(name), point.forecast.low.si(),
          point.forecast.high.si()};
}

std::vector<Chart> scaling_charts(const Sweep& sweep, const Abscissa& along) {
  std::map<std::string, std::size_t> numbers;
  std::vector<Trace> times;
  std::vector<Trace> efficiencies;
  for (std::size_t i = 0; i < sweep.points.size(); ++i) {
    const SweepPoint& point = sweep.points[i];
    if (!point.failure.empty()) continue;
    std::vector<std::string> others;
    for (std::size_t j = 0; j < sweep.names.size(); ++j) {
      if (j != along.position) others.push_back(sweep.names[j] + "=" + point.values[j]);
    }
    const std::string name = others.empty() ? sweep.workload : join(others, " ");
    const std::size_t number = numbers.try_emplace(name, numbers.size()).first->second;
    if (number >= palette.size()) continue;
    if (number == times.size()) efficiencies.push_back(times.emplace_back(name));
    times[number].marks.push_back(
        time_mark(point, along.values[i], fmt::format("({})", name_of(point.forecast.bottleneck))));
    if (point.efficiency)
      efficiencies[number].marks.push_back({along.values[i], 100 * *point.efficiency});
  }
  for (auto* traces : {&times, &efficiencies}) {
    for (Trace& trace : *traces) std::ranges::stable_sort(trace.marks, {}, &Mark::x);
  }
  const std::string which =
      numbers.size() > times.size()
          ? fmt::format(" (the first {} of {} curves)", times.size(), numbers.size())
          : "";
  if (sweep.deadline) {
    const auto [least, most] = std::ranges::minmax(along.values);
    times.push_back({"deadline",
                     {{least, sweep.deadline->si()}, {most, sweep.deadline->si()}},
                     Trace::Style::guide});
  }
  return {plot("Time, with its 90% interval" + which, along.axis, {"time", Dimension::seconds},
               std::move(times)),
          plot("Efficiency" + which, along.axis, {"efficiency in %", {}, false},
               std::move(efficiencies))};
}

}  // namespace

Page page_of(const Sweep& sweep) {
  const auto [topic, finding] = findings_of(sweep).front();
  Page page{"Sweep of " + sweep.workload,
            fmt::format("{} for {} on {}: {}.", topic, sweep.workload, sweep.target, finding),
            {},
            to_terminal(sweep)};
  if (const std::optional<Abscissa> along = choose_abscissa(sweep)) {
    page.charts = scaling_charts(sweep, *along);
    return page;
  }
  std::vector<Mark> marks;
  for (const SweepPoint& point : sweep.points) {
    if (point.failure.empty()) marks.push_back(time_mark(point, 0, join(point.values, " ")));
  }
  page.charts.push_back(bars("Time, with its 90% interval", std::move(marks)));
  return page;
}

}  // namespace hetcast
