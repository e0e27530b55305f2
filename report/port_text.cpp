#include "report/port_text.hpp"

#include <algorithm>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

std::string with_limit(const Forecast& forecast) {
  return fmt::format("{}, limited by {}", to_text(forecast.time), name_of(forecast.bottleneck));
}

/// Inlining makes a copy of a nest for each call, with " (2)" and so on after its name.
std::vector<PortedNest> with_copies_merged(const std::vector<PortedNest>& nests) {
  std::vector<PortedNest> merged;
  std::vector<int> copies;
  for (const PortedNest& nest : nests) {
    const auto first = std::ranges::find_if(merged, [&](const PortedNest& other) {
      return nest.name.starts_with(other.name + " (") &&
             std::ranges::equal(nest.loops, other.loops, {}, &LoopVerdict::kind,
                                &LoopVerdict::kind);
    });
    if (first == merged.end()) {
      merged.push_back(nest);
      copies.push_back(1);
      continue;
    }
    first->cpu += nest.cpu;
    first->gpu += nest.gpu;
    ++copies[static_cast<std::size_t>(first - merged.begin())];
  }
  for (std::size_t i = 0; i < merged.size(); ++i) {
    if (copies[i] > 1) merged[i].name += fmt::format(", from {} places", copies[i]);
  }
  return merged;
}

}  // namespace

std::string times(double ratio) {
  return ratio >= 100 ? fmt::format("{:.0f}x", ratio) : fmt::format("{:.3g}x", ratio);
}

void add_verdict(Table& table, const PortAdvice& advice) {
  table.add(
      {"Verdict", fmt::format("{}: {} (90% interval {} to {}) over {}", name_of(advice.verdict),
                              times(advice.speedup), times(advice.low), times(advice.high),
                              counted(advice.calls, "call"))});
  const Placement& used = advice.cpu.target.placement;
  table.add({"CPU", fmt::format("{}, with {}{} to use", with_limit(advice.cpu.forecast),
                                used.ranks > 1 ? fmt::format("{} ranks of ", used.ranks) : "",
                                counted(used.threads, "thread"))});
  if (advice.as_written && *advice.as_written > advice.cpu.forecast.time)
    table.add({"", to_text(*advice.as_written) + " as written"});
  table.add({"GPU", with_limit(advice.gpu.forecast)});
  table.add({"Transfers", to_text(advice.transfers) + " for one upload and one download"});
  table.add({"Speed-up",
             fmt::format("{} if every call must copy, {} if the data stay on the GPU",
                         times(advice.speedup_if_copying), times(advice.speedup_if_resident))});
  if (advice.speedup_in_f32)
    table.add({"", times(*advice.speedup_in_f32) + " with the GPU's part in f32"});
  std::vector<std::string> sizes;
  for (const auto& [name, size] : advice.break_even_sizes)
    sizes.push_back(fmt::format("{}={:.0f}", name, size));
  table.add({"Break-even", advice.break_even_calls
                               ? counted(*advice.break_even_calls, "call") + " at this size"
                               : "no number of calls at this size"});
  if (!sizes.empty())
    table.add({"", fmt::format("from {} for {}", join(sizes, " "), counted(advice.calls, "call"))});
}

std::string describe_nests(const PortAdvice& advice) {
  Table nests("lrrl");
  nests.add({"Nest", "CPU", "GPU", ""});
  for (const PortedNest& nest : with_copies_merged(advice.nests)) {
    nests.add({nest.name, to_text(nest.cpu), to_text(nest.gpu),
               nest.parallel ? "parallel" : "its outer loop is serial"});
    for (const auto& [place, depth, kind, reason] : nest.loops) {
      const std::string_view separator = kind == Parallelism::reduction ? " " : ": ";
      nests.add({fmt::format("  {:{}}{}  {}{}{}", "", 2 * depth, place, name_of(kind),
                             reason.empty() ? "" : separator, reason)});
    }
    for (const std::string& note : nest.notes) nests.add({"  " + note});
  }
  if (advice.order.empty()) return nests.text();
  Table order("lr");
  order.add({"Port in this order", "Speed-up so far"});
  for (const auto& [name, speedup] : advice.order) order.add({name, times(speedup)});
  return nests.text() + "\n" + order.text();
}

}  // namespace hetcast
