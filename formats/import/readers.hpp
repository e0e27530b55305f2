#pragma once

#include <span>

#include "formats/import/findings.hpp"

namespace hetcast {

/// A line of terminal output, without colour codes or a launcher's label.
struct PastedLine {
  int number;
  std::string text;
  std::vector<std::string> words;

  [[nodiscard]] bool has(std::string_view part) const { return text.contains(part); }
};

using PastedLines = std::span<const PastedLine>;

[[nodiscard]] std::vector<PastedLine> pasted_lines(std::string_view text);

[[noreturn]] void refuse_cut(const Findings& findings, int line, std::string_view what);

/// A figure that the tool prints with two decimals, so that one with fewer was cut.
[[nodiscard]] std::optional<double> two_decimals(std::string_view word);

// Each returns whether it knows the format.

bool read_hwloc(std::string_view text, Findings& findings);
bool read_nccl_topology(std::string_view text, Findings& findings);
bool read_smi_topology(PastedLines lines, Findings& findings);
bool read_p2p_test(PastedLines lines, Findings& findings);
bool read_nvbandwidth(PastedLines lines, Findings& findings);
bool read_nccl_tests(PastedLines lines, Findings& findings);
bool read_osu(PastedLines lines, Findings& findings);

}  // namespace hetcast
