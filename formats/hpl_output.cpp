#include "formats/hpl_output.hpp"

#include <cmath>

#include "formats/import/readers.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {

std::vector<HplRun> read_hpl_output(std::string_view text, const std::string& file) {
  if (!text.contains("T/V") || !text.contains("Gflops")) return {};
  std::vector<HplRun> runs;
  for (const PastedLine& line : pasted_lines(text)) {
    if (line.has("||Ax-b||") && line.has("FAILED"))
      refuse("{}:{}: this run failed its check, so its time means nothing; remove it", file,
             line.number);
    // A variant such as WR11C2R4, then N, NB, P, Q, the time and the rate.
    const std::vector<std::string>& words = line.words;
    if (words.size() < 7 || (!words[0].starts_with("WR") && !words[0].starts_with("WC")) ||
        !plain_number(words[1]))
      continue;
    located(fmt::format("{}:{}", file, line.number), [&] {
      const double n = parse_count(words[1]);
      const double rate = plain_number(words[6]).value_or(0) * 1e9;
      // The rate has more digits than a short time.
      const double seconds = (2 * n / 3 + 1.5) * n * n / rate;
      if (!(std::abs(seconds - plain_number(words[5]).value_or(-1)) < 0.01 + 0.01 * seconds))
        refuse(
            "the time and the rate disagree, so the line was cut or changed; save HPL's whole "
            "output");
      runs.push_back({line.number, n, 1.0 * parse_count(words[2]), parse_count(words[3], 1, 30000),
                      parse_count(words[4], 1, 30000), Seconds{seconds}});
    });
  }
  if (runs.empty())
    refuse("{}: this output of HPL has no result; save it whole, after the run has ended", file);
  return runs;
}

}  // namespace hetcast
