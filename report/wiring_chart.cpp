#include <algorithm>
#include <cmath>
#include <map>

#include "model/node/links.hpp"
#include "model/node/sharing.hpp"
#include "report/machine_charts.hpp"
#include "report/svg.hpp"
#include "report/wiring_tree.hpp"

namespace hetcast {
namespace {

constexpr double box_width = 58;
constexpr double box_pitch = 66;
constexpr double level_pitch = 62;

/// The tree hangs from the sockets with its leaves in one row, and what it does not reach, such as
/// an NVSwitch, lies below that.
class WiringLayout {
 public:
  explicit WiringLayout(const NodeType& node) : tree_(wiring_tree(node)) {
    for (const std::string& socket : tree_.sockets) put(socket, 0);
    for (auto& [name, place] : places) {
      if (tree_.children[name].empty() && !is_socket(name)) place.y = depth;
    }
    std::vector<std::string> rest = endpoints(node);
    std::erase_if(rest, [&](const std::string& name) { return places.contains(name); });
    const auto count = static_cast<double>(rest.size());
    columns = std::max(columns, count);
    for (double i = 0; const std::string& name : rest)
      places[name] = {(++i - 0.5) * columns / count - 0.5, depth + 1.3};
    depth += rest.empty() ? 0.8 : 1.3;
  }

  /// In columns and levels.
  std::map<std::string, Point> places;
  double columns = 0;
  double depth = 0;

 private:
  void put(const std::string& name, double level) {
    const double first = columns;
    for (const auto& [child, link] : tree_.children[name]) put(child, level + 1);
    if (tree_.children[name].empty()) ++columns;
    places[name] = {(first + columns - 1) / 2, level};
    depth = std::max(depth, level);
  }

  WiringTree tree_;
};

}  // namespace

Chart wiring_chart(const NodeType& node, const std::string& limiting_link) {
  if (node.links.empty()) return {};
  const WiringLayout layout(node);
  const double width = std::max(Svg::width, box_pitch * layout.columns + 8);
  const auto at = [&](const std::string& name) {
    const Point place = layout.places.at(name);
    return Point{(place.x + 0.5) * width / layout.columns, 24 + level_pitch * place.y};
  };
  constexpr std::array<std::size_t, 4> colour_of_kind{0, 2, 4, 3};
  const auto colour = [&](LinkKind kind) {
    return palette.at(colour_of_kind.at(static_cast<std::size_t>(kind)));
  };
  Svg svg;
  for (const Link& link : node.links) {
    const Point a = at(link.from);
    const Point b = at(link.to);
    // Links within the row of leaves bow below it.
    const double bow =
        a.y == b.y && !is_socket(link.from) ? 34 + 56 * std::abs(a.x - b.x) / width : 0;
    const bool limits = link_label(link) == limiting_link;
    svg.shape("path",
              fmt::format(R"(d="M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}" fill="none" )"
                          R"(stroke="{}" stroke-width="{}")",
                          a.x, a.y, (a.x + b.x) / 2, (a.y + b.y) / 2 + bow, b.x, b.y,
                          limits ? "#d00000" : colour(link.kind), limits ? 6 : 2),
              link_label(link));
  }
  for (const auto& [name, place] : layout.places) {
    const auto [x, y] = at(name);
    const double box = is_gpu(name) ? box_width - 8 : box_width + 6;
    svg.shape("rect",
              fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{}" height="24" rx="4" fill="{}" )"
                          R"(stroke="#666")",
                          x - box / 2, y - 12, box, is_gpu(name) ? "#e2f3ec" : "#f0f0f0"));
    svg.text(x, y + 4.5, name, "middle", 9);
  }
  const double bottom = 24 + level_pitch * layout.depth + 36;
  double x = 12;
  for (const LinkKind kind : all<LinkKind>()) {
    if (!std::ranges::contains(node.links, kind, &Link::kind)) continue;
    svg.shape("path", fmt::format(R"(d="M{} {}h18" stroke="{}" stroke-width="2")", x, bottom - 4,
                                  colour(kind)));
    svg.text(x + 22, bottom, name_of(kind));
    x += 96;
  }
  const std::string title =
      limiting_link.empty() ? "Wiring" : "Wiring, limited by the red link, " + limiting_link;
  return {title, svg.finish(title, bottom + 10, width), width > 1.25 * Svg::width};
}

}  // namespace hetcast
