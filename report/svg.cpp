#include "report/svg.hpp"

#include <fmt/format.h>

#include "report/table.hpp"

namespace hetcast {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : printable(std::string(text))) {
    if (std::string_view("<>&\"'").contains(letter)) {
      out += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      out += letter;
    }
  }
  return out;
}

void Svg::shape(std::string_view tag, const std::string& attributes, std::string_view hint) {
  body_ += hint.empty()
               ? fmt::format("<{} {}/>\n", tag, attributes)
               : fmt::format("<{0} {1}><title>{2}</title></{0}>\n", tag, attributes, escaped(hint));
}

void Svg::line(double x1, double y1, double x2, double y2, std::string_view colour) {
  shape("path",
        fmt::format(R"(d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}")", x1, y1, x2, y2, colour));
}

void Svg::text(double x, double y, std::string_view words, std::string_view anchor,
               std::size_t most) {
  std::string shown = escaped(words);
  if (words.size() > most) {
    // Never inside a character of UTF-8.
    std::size_t end = most - 1;
    while (end > 0 && (static_cast<unsigned char>(words[end]) & 0xC0U) == 0x80U) --end;
    shown = fmt::format("{}&#8230;<title>{}</title>", escaped(words.substr(0, end)), shown);
  }
  body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y,
                       anchor, shown);
}

std::string Svg::finish(std::string_view title, double height, double full_width) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:.0f} {1:.0f}" width="{0:.0f}" )"
      R"(role="img" aria-label="{2}" font-family="sans-serif" font-size="13" fill="#222">)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{3}</svg>",
      full_width, height, escaped(title), body_);
}

}  // namespace hetcast
