#include "predict/regimes.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

/// A further piece must remove as much as an error of 12% at one size.
constexpr double price = 0.12 * 0.12;

struct Piece {
  double intercept = 0;
  double slope = 0;
  double error = 0;
};

/// Least squares of (a + b x) / y - 1, with neither below zero.
Piece fit_piece(std::span<const Point> times, double least_slope) {
  double uu = 0;
  double uv = 0;
  double vv = 0;
  double u = 0;
  double v = 0;
  for (const auto [x, y] : times) {
    uu += 1 / (y * y);
    uv += x / (y * y);
    vv += x * x / (y * y);
    u += 1 / y;
    v += x / y;
  }
  Piece piece{.slope = times.size() > 1 ? (uu * v - uv * u) / (uu * vv - uv * uv) : 0};
  piece.slope = std::clamp(std::isfinite(piece.slope) ? piece.slope : 0,
                           std::min(least_slope, v / vv), v / vv);
  piece.intercept = std::max(0.0, (u - piece.slope * uv) / uu);
  for (const auto [x, y] : times)
    piece.error += std::pow((piece.intercept + piece.slope * x) / y - 1, 2);
  return piece;
}

}  // namespace

Channel fit_regimes(std::span<const Point> times, const Provenance& provenance) {
  // Sizes too small to show a rate get twice the best that any size reached.
  double least_slope = HUGE_VAL;
  for (const auto [x, y] : times) least_slope = std::min(least_slope, y / x / 2);
  const std::size_t shortest = std::min<std::size_t>(2, times.size());
  std::vector<std::pair<double, std::size_t>> best(times.size() + 1, {HUGE_VAL, 0});
  best[0].first = 0;
  for (std::size_t end = shortest; end <= times.size(); ++end) {
    for (std::size_t start = 0; start + shortest <= end; ++start)
      best[end] =
          std::min(best[end], {best[start].first + price +
                                   fit_piece(times.subspan(start, end - start), least_slope).error,
                               start});
  }
  Channel channel;
  for (std::size_t end = times.size(); end > 0; end = best[end].second) {
    const std::size_t start = best[end].second;
    const Piece piece = fit_piece(times.subspan(start, end - start), least_slope);
    const Bytes first{start == 0 ? 0 : std::ceil(std::sqrt(times[start - 1].x * times[start].x))};
    channel.insert(channel.begin(), {{first, provenance},
                                     {Seconds{piece.intercept}, provenance},
                                     {{}, provenance},
                                     {{}, provenance},
                                     {ByteRate{1 / piece.slope}, provenance}});
  }
  return channel;
}

}  // namespace hetcast
