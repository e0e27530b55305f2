#include "report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>
#include <span>

#include "model/quantity_text.hpp"
#include "report/svg.hpp"

namespace hetcast {
namespace {

constexpr double plot_left = 100;
constexpr double plot_right = Svg::width - 34;
constexpr double plot_top = 32;
constexpr double plot_bottom = 280;
constexpr double legend_row = 20;
constexpr std::size_t most_marks = 2000;
constexpr std::size_t most_bars = 16;

std::string value_text(double value, Dimension dimension) {
  if (value == 0) return "0";
  if (dimension == Dimension::number && std::abs(value) >= 1e6) return fmt::format("{:.3g}", value);
  return format_quantity(value, dimension, dimension == Dimension::number && value >= 100 ? 6 : 3);
}

std::string interval_text(const Mark& mark, Dimension dimension) {
  if (mark.high <= mark.low) return {};
  return fmt::format(" (90% interval {} to {})", value_text(mark.low, dimension),
                     value_text(mark.high, dimension));
}

/// From values to pixels along one axis.
class Scale {
 public:
  Scale(const ChartAxis& axis, std::span<const double> values, double from, double to)
      : axis_(axis), from_(from), to_(to) {
    const auto [least, most] = std::ranges::minmax(values);
    low_ = axis.logarithmic ? std::log(least) : std::min(0.0, least);
    high_ = warped(most);
    const double margin = high_ > low_ ? 0.04 * (high_ - low_) : 1;
    high_ += margin;
    if (axis.logarithmic) low_ -= margin;
  }

  double operator()(double value) const {
    return from_ + (to_ - from_) * (warped(value) - low_) / (high_ - low_);
  }

  /// At most six round values.
  [[nodiscard]] std::vector<double> ticks() const {
    constexpr double most = 6;
    std::vector<double> values;
    const auto multiples = [&](double low, double high, double step, const auto& value_of) {
      for (auto i = std::lround(std::ceil(low / step)); static_cast<double>(i) * step <= high; ++i)
        values.push_back(value_of(static_cast<double>(i) * step));
      return values;
    };
    const double span = high_ - low_;
    if (axis_.logarithmic && span > std::log(6.0)) {
      const bool binary = axis_.dimension == Dimension::bytes || span < std::log(300.0);
      const double unit = std::log(binary ? 2.0 : 10.0);
      if (binary && axis_.dimension != Dimension::bytes && axis_.dimension != Dimension::number)
        return decades_and_threes();
      return multiples(low_, high_, unit * std::ceil(span / unit / most),
                       [](double power) { return std::exp(power) * (1 + 1e-12); });
    }
    const double low = axis_.logarithmic ? std::exp(low_) : low_;
    const double high = axis_.logarithmic ? std::exp(high_) : high_;
    double step = std::pow(10, std::floor(std::log10((high - low) / most)));
    for (const double factor : {2.0, 2.5, 2.0}) step *= (high - low) / step > most ? factor : 1;
    return multiples(low, high, step, std::identity{});
  }

 private:
  [[nodiscard]] double warped(double value) const {
    return axis_.logarithmic ? std::log(value) : value;
  }

  [[nodiscard]] std::vector<double> decades_and_threes() const {
    const double first = std::pow(10, std::floor(low_ / std::numbers::ln10));
    std::vector<double> values;
    for (const double factor : {1, 3, 10, 30, 100, 300, 1000, 3000}) {
      if (warped(first * factor) >= low_ && warped(first * factor) <= high_)
        values.push_back(first * factor);
    }
    return values;
  }

  const ChartAxis& axis_;
  double from_;
  double to_;
  double low_ = 0;
  double high_ = 1;
};

void draw_axes(Svg& svg, const ChartAxis& x, const ChartAxis& y, const Scale& across,
               const Scale& up) {
  for (const double value : across.ticks()) {
    svg.line(across(value), plot_top, across(value), plot_bottom, "#e4e4e4");
    svg.text(across(value), plot_bottom + 18, value_text(value, x.dimension), "middle");
  }
  for (const double value : up.ticks()) {
    svg.line(plot_left, up(value), plot_right, up(value), "#e4e4e4");
    svg.text(plot_left - 6, up(value) + 4, value_text(value, y.dimension), "end");
  }
  svg.line(plot_left, plot_bottom, plot_right, plot_bottom, "#666");
  svg.line(plot_left, plot_top, plot_left, plot_bottom, "#666");
  svg.text((plot_left + plot_right) / 2, plot_bottom + 38, x.name, "middle");
  svg.text(8, plot_top - 14, y.name);
}

std::string stroke_of(const Trace& trace, std::string_view colour) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="2"{})", colour,
                     trace.style == Trace::Style::guide ? R"( stroke-dasharray="6 4")" : "");
}

void draw_trace(Svg& svg, const Trace& trace, std::string_view colour, const Scale& across,
                const Scale& up) {
  const auto point = [&](double x, double y) {
    return fmt::format("{:.1f},{:.1f} ", across(x), up(y));
  };
  std::string line;
  std::string band;
  for (const Mark& mark : trace.marks) {
    line += point(mark.x, mark.y);
    if (mark.high > mark.low) band += point(mark.x, mark.high);
  }
  for (const Mark& mark : trace.marks | std::views::reverse) {
    if (mark.high <= mark.low) continue;
    band += point(mark.x, mark.low);
    if (trace.style == Trace::Style::dots)
      svg.line(across(mark.x), up(mark.low), across(mark.x), up(mark.high), colour);
  }
  if (trace.style == Trace::Style::dots) return;
  if (!band.empty())
    svg.shape("polygon", fmt::format(R"(points="{}" fill="{}" opacity="0.15")", band, colour));
  svg.shape("polyline", fmt::format(R"(points="{}" {})", line, stroke_of(trace, colour)),
            trace.name);
}

/// Returns the height of the whole picture.
double draw_legend(Svg& svg, std::span<const Trace> traces) {
  double x = 12;
  double y = plot_bottom + 62;
  for (std::size_t i = 0; i < traces.size(); ++i) {
    constexpr std::size_t longest = 60;
    const double length =
        36 + Svg::letter * static_cast<double>(std::min(longest, traces[i].name.size()));
    if (x + length > Svg::width) std::tie(x, y) = std::pair{12.0, y + legend_row};
    const char* colour = palette.at(i % palette.size());
    if (traces[i].style == Trace::Style::dots) {
      svg.shape("circle", fmt::format(R"(cx="{}" cy="{}" r="4" fill="{}")", x + 12, y - 4, colour));
    } else {
      svg.shape("path", fmt::format(R"(d="M{} {}h18" {})", x, y - 4, stroke_of(traces[i], colour)));
    }
    svg.text(x + 22, y, traces[i].name, "start", longest);
    x += length;
  }
  return y + 12;
}

}  // namespace

Chart plot(std::string title, const ChartAxis& x, const ChartAxis& y, std::vector<Trace> traces) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (Trace& trace : traces) {
    std::erase_if(trace.marks, [&](const Mark& mark) {
      return !std::isfinite(mark.x + mark.y) || (x.logarithmic && mark.x <= 0) ||
             (y.logarithmic && mark.y <= 0);
    });
    const auto stride = static_cast<std::ptrdiff_t>(trace.marks.size() / most_marks + 1);
    trace.marks = trace.marks | std::views::stride(stride) | std::ranges::to<std::vector>();
    for (const Mark& mark : trace.marks) {
      xs.push_back(mark.x);
      ys.push_back(mark.y);
      if (mark.high > mark.low) ys.insert(ys.end(), {mark.low, mark.high});
    }
  }
  std::erase_if(traces, [](const Trace& trace) { return trace.marks.empty(); });
  if (traces.empty()) return {};
  const Scale across(x, xs, plot_left, plot_right);
  const Scale up(y, ys, plot_bottom, plot_top);
  Svg svg;
  draw_axes(svg, x, y, across, up);
  for (std::size_t i = 0; i < traces.size(); ++i)
    draw_trace(svg, traces[i], palette.at(i % palette.size()), across, up);
  // Above all lines and bands, so that each can be hovered over.
  for (std::size_t i = 0; i < traces.size(); ++i) {
    const Trace& trace = traces[i];
    const bool visible = trace.style == Trace::Style::dots ||
                         (trace.style == Trace::Style::line && trace.marks.size() <= 24);
    for (const Mark& mark : trace.marks) {
      svg.shape(
          "circle",
          fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="4" fill="{}" opacity="{}")", across(mark.x),
                      up(mark.y), palette.at(i % palette.size()), visible ? 0.9 : 0),
          fmt::format("{} {}\n{}: {}\n{}: {}{}", trace.name, mark.name, x.name,
                      value_text(mark.x, x.dimension), y.name, value_text(mark.y, y.dimension),
                      interval_text(mark, y.dimension)));
    }
  }
  const double height = draw_legend(svg, traces);
  std::string picture = svg.finish(title, height);
  return {std::move(title), std::move(picture)};
}

Chart bars(std::string title, std::vector<Mark> marks) {
  constexpr double start = 196;
  constexpr double length = Svg::width - start - 76;
  constexpr double row = 26;
  if (marks.size() > most_bars) {
    std::ranges::stable_sort(marks, std::greater{}, &Mark::y);
    title += fmt::format(" (the {} longest of {})", most_bars, marks.size());
    marks.resize(most_bars);
  }
  double longest = 0;
  for (const Mark& mark : marks) longest = std::max({longest, mark.y, mark.high});
  if (longest <= 0) return {};
  Svg svg;
  double y = 8;
  for (const Mark& mark : marks) {
    const auto at = [&](double value) { return start + length * value / longest; };
    const std::string time = value_text(mark.y, Dimension::seconds);
    svg.text(start - 8, y + 14, mark.name, "end", 25);
    svg.shape("rect",
              fmt::format(R"(x="{}" y="{}" width="{:.1f}" height="19" fill="{}")", start, y,
                          std::max(1.0, at(mark.y) - start), palette[0]),
              fmt::format("{}: {}{}", mark.name, time, interval_text(mark, Dimension::seconds)));
    if (mark.high > mark.low) svg.line(at(mark.low), y + 9.5, at(mark.high), y + 9.5, "#000");
    svg.text(at(std::max(mark.y, mark.high)) + 6, y + 14, time);
    y += row;
  }
  std::string picture = svg.finish(title, y + 2);
  return {std::move(title), std::move(picture)};
}

}  // namespace hetcast
