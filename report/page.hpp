#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/machine/machine.hpp"
#include "model/sweep.hpp"
#include "report/chart.hpp"

namespace hetcast {

/// A report, all of it plain text but the charts.
struct Page {
  std::string title;
  /// One sentence.
  std::string answer;
  std::vector<Chart> charts;
  /// What the terminal shows.
  std::string details;
};

[[nodiscard]] Page page_of(const Prediction& prediction);
[[nodiscard]] Page page_of(const PortAdvice& advice);
[[nodiscard]] Page page_of(const Machine& machine);
[[nodiscard]] Page page_of(const Sweep& sweep);
[[nodiscard]] Page page_of(const Validation& validation);
[[nodiscard]] Page page_of(const NetworkReport& report);

/// Every page starts so, which tells a report from a user's own file.
inline constexpr std::string_view page_start =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"hetcast\">\n";

/// One page that needs no other file.
[[nodiscard]] std::string to_html(const Page& page);
/// The answer and the charts, to stand inside a notebook's page.
[[nodiscard]] std::string to_html_fragment(const Page& page);

}  // namespace hetcast
