#include <algorithm>
#include <cctype>

#include "formats/import/readers.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

/// No tool writes a longer one, so the rest is something else.
constexpr std::size_t longest_line = 1 << 16;

std::string without_colours(std::string_view line) {
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i) {
    // A copy from a terminal often keeps a code but loses its escape character.
    const std::size_t bracket = i + (line[i] == '\033' ? 1 : 0);
    if (bracket < line.size() && line[bracket] == '[') {
      const std::size_t end = line.find_first_not_of("0123456789;?", bracket + 1);
      if (end != std::string_view::npos && (bracket > i || (line[end] == 'm' && end > i + 1))) {
        i = end;
        continue;
      }
    }
    const bool hard_space = line.substr(i).starts_with("\u00a0");
    text += hard_space || std::isspace(static_cast<unsigned char>(line[i])) != 0 ? ' ' : line[i];
    i += hard_space ? 1 : 0;
  }
  return text;
}

/// srun writes "12: ". mpirun writes "[1,0]<stdout>:", and again wherever one of its reads ended.
std::string without_label(std::string_view line) {
  constexpr std::string_view label_end = "<stdout>:";
  if (const std::size_t tag = line.find(label_end); tag != std::string_view::npos) {
    const std::string_view label = line.substr(0, tag + label_end.size());
    std::string text;
    // Searching for the whole label, which may be as long as the line, would take quadratic time.
    for (const char letter : line.substr(label.size())) {
      text += letter;
      if (text.ends_with(label_end) && text.ends_with(label))
        text.resize(text.size() - label.size());
    }
    return std::string(trim(text));
  }
  const std::size_t end = line.find_first_not_of("0123456789");
  return std::string(end > 0 && end != std::string_view::npos && line.substr(end).starts_with(": ")
                         ? trim(line.substr(end + 1))
                         : line);
}

}  // namespace

std::vector<PastedLine> pasted_lines(std::string_view text) {
  if (constexpr int most_lines = 1'000'000; std::ranges::count(text, '\n') > most_lines)
    refuse("the file has more than {} lines; keep only the tool's own output", most_lines);
  std::vector<PastedLine> lines;
  int number = 0;
  for (const std::string_view raw : split(text, '\n')) {
    PastedLine line{++number, without_label(trim(without_colours(raw.substr(0, longest_line))))};
    for (const std::string_view word : split(line.text, ' ')) {
      if (!word.empty()) line.words.emplace_back(word);
    }
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

void refuse_cut(const Findings& findings, int line, std::string_view what) {
  refuse("{}:{}: {}, so the file was cut or changed; save the tool's whole output", findings.file,
         line, what);
}

std::optional<double> two_decimals(std::string_view word) {
  return word.size() > 3 && word[word.size() - 3] == '.' ? plain_number(word) : std::nullopt;
}

Findings read_findings(std::string_view text, const std::string& file) {
  Findings findings{file};
  if (read_hwloc(text, findings) || read_nccl_topology(text, findings)) return findings;
  // One log may hold several tools' output.
  const std::vector<PastedLine> lines = located(file, [&] { return pasted_lines(text); });
  bool known = false;
  for (const auto read :
       {read_smi_topology, read_p2p_test, read_nvbandwidth, read_nccl_tests, read_osu})
    known = read(lines, findings) || known;
  if (!known) {
    refuse(
        "{}: this is no format that import knows; give hwloc XML, NCCL topology XML, or the output "
        "of nvidia-smi topo -m, p2pBandwidthLatencyTest, nvbandwidth, nccl-tests or an OSU "
        "benchmark",
        file);
  }
  return findings;
}

std::vector<FoundRuns> read_benchmark_tables(std::string_view text, const std::string& file) {
  if (!text.contains("# Size") && !text.contains("busbw")) return {};
  Findings findings{file};
  const std::vector<PastedLine> lines = pasted_lines(text);
  read_nccl_tests(lines, findings);
  read_osu(lines, findings);
  return findings.tables;
}

}  // namespace hetcast
