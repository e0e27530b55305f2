#include "report/page.hpp"

#include <fmt/format.h>

#include "report/svg.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_detail_bytes = 400'000;

constexpr std::string_view page_style = R"(<style>
body { font: 16px/1.45 system-ui, sans-serif; color: #222; background: #fff; max-width: 76rem; margin: auto; padding: 1rem }
h1 { font-size: clamp(1.1rem, 4vw, 1.45rem); font-weight: 600; overflow-wrap: anywhere }
h2, figcaption { font-size: 1.05rem; font-weight: 600 }
main { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 30rem), 1fr)) }
figure { margin: 0 }
figure a { font-size: 0.85rem; font-weight: 400; margin-left: 0.5rem; white-space: nowrap }
svg { width: 100%; height: auto }
.wide { grid-column: 1 / -1; overflow-x: auto }
.wide svg { min-width: 46rem }
pre { font-size: 0.82rem; background: #f5f5f5; padding: 0.8rem; overflow-x: auto }
@media print { figure a { display: none } pre { white-space: pre-wrap } }
</style>)";

constexpr std::string_view saving_script = R"(<script>
for (const figure of document.querySelectorAll("figure")) {
  const picture = figure.querySelector("svg");
  const link = figure.querySelector("figcaption").appendChild(document.createElement("a"));
  link.textContent = "Save as SVG";
  link.download = picture.getAttribute("aria-label") + ".svg";
  link.href = URL.createObjectURL(
    new Blob([new XMLSerializer().serializeToString(picture)], {type: "image/svg+xml"}));
}
</script>)";

std::string figures_of(const Page& page) {
  std::string html;
  for (const Chart& chart : page.charts) {
    if (!chart.svg.empty())
      html += fmt::format("<figure{}><figcaption>{}</figcaption>\n{}</figure>\n",
                          chart.wide ? " class=wide" : "", escaped(chart.title), chart.svg);
  }
  return html;
}

std::string details_of(const Page& page) {
  if (page.details.size() <= most_detail_bytes) return escaped(page.details);
  return escaped(page.details.substr(0, page.details.rfind('\n', most_detail_bytes))) +
         "\nThe command's own output has the other rows.";
}

}  // namespace

std::string to_html(const Page& page) {
  return fmt::format(
      "{}<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n{}\n<h1>{}</h1>\n<main>\n{}</main>\n<h2>Details</h2>\n<pre>{}</pre>\n{}\n"
      "</html>\n",
      page_start, escaped(page.title), page_style, escaped(page.answer), figures_of(page),
      details_of(page), saving_script);
}

std::string to_html_fragment(const Page& page) {
  // Jupyter would typeset whatever stands between two dollar signs.
  return fmt::format(
      "<div class=\"tex2jax_ignore mathjax_ignore\"><p><b>{}</b></p>\n{}"
      "<details><summary>Details</summary><pre>{}</pre></details></div>\n",
      escaped(page.answer), figures_of(page), details_of(page));
}

}  // namespace hetcast
