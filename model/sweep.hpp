#pragma once

#include <array>

#include "model/results.hpp"

namespace hetcast {

inline constexpr std::size_t most_sweep_points = 1'000'000;
/// What a varied value may be, in the order in which they are tried.
inline constexpr std::array swept_dimensions{Dimension::number,    Dimension::bytes,
                                             Dimension::seconds,   Dimension::byte_rate,
                                             Dimension::flop_rate, Dimension::hertz};

struct SweepPoint {
  /// One for each varied name.
  std::vector<std::string> values;
  Forecast forecast;
  Placement placement;
  Flops flops;
  /// The rate of work for each core or GPU, over that of the first point that differs only in them.
  std::optional<double> efficiency;
  /// Why it was skipped.
  std::string failure;

  [[nodiscard]] double node_hours() const { return placement.nodes * forecast.time.si() / 3600; }
};

struct Sweep {
  std::string target;
  std::string workload;
  std::vector<std::string> names;
  /// The last name varies fastest.
  std::vector<SweepPoint> points;
  /// "strong" or "weak", where the nodes, ranks, GPUs or threads vary.
  std::string scaling;
  std::size_t best = 0;
  /// The points whose bottleneck is not that of the one before them along the last name.
  std::vector<std::size_t> changes;
  std::optional<Seconds> deadline;
  /// The point with fewest nodes whose interval ends within the deadline.
  std::optional<std::size_t> fewest;
  /// Where machines are compared: the best point's nearest rival, and the assumed values that could
  /// each reverse their ranking.
  std::optional<std::size_t> rival;
  std::vector<std::string> undecided_by;
  std::vector<std::string> assumptions;

  [[nodiscard]] std::string label(std::size_t point) const;
};

/// The values of "1,2,4", "1e3:1e9:x10", "0:100:+25" or "1:8". A range's ends may have a unit.
/// Refuses a range of more than `most`, which is what the other names leave of a sweep's points.
[[nodiscard]] std::vector<std::string> expand_range(std::string_view text, std::size_t most);

}  // namespace hetcast
