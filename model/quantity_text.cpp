#include "model/quantity_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <span>

#include "model/error.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

struct Unit {
  std::string_view symbol;
  double scale;
};

// Each ladder ascends, and is what `format_quantity` writes. The other spellings are only read.
constexpr std::array<Unit, 6> byte_ladder{{{"B", 1},
                                           {"KiB", 0x1p10},
                                           {"MiB", 0x1p20},
                                           {"GiB", 0x1p30},
                                           {"TiB", 0x1p40},
                                           {"PiB", 0x1p50}}};
constexpr std::array<Unit, 6> decimal_bytes{
    {{"kB", 1e3}, {"KB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {"PB", 1e15}}};
constexpr std::array<Unit, 5> time_ladder{
    {{"ps", 1e-12}, {"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}}};
constexpr std::array<Unit, 4> other_times{{{"µs", 1e-6}, {"μs", 1e-6}, {"min", 60}, {"h", 3600}}};
constexpr std::array<Unit, 6> byte_rate_ladder{
    {{"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12}, {"PB/s", 1e15}}};
constexpr std::array<Unit, 15> other_byte_rates{{{"KB/s", 1e3},
                                                 {"KiB/s", 0x1p10},
                                                 {"MiB/s", 0x1p20},
                                                 {"GiB/s", 0x1p30},
                                                 {"TiB/s", 0x1p40},
                                                 {"kb/s", 1e3 / 8},
                                                 {"Mb/s", 1e6 / 8},
                                                 {"Gb/s", 1e9 / 8},
                                                 {"Tb/s", 1e12 / 8},
                                                 {"Mbit/s", 1e6 / 8},
                                                 {"Gbit/s", 1e9 / 8},
                                                 {"Tbit/s", 1e12 / 8},
                                                 {"Mbps", 1e6 / 8},
                                                 {"Gbps", 1e9 / 8},
                                                 {"Tbps", 1e12 / 8}}};
constexpr std::array<Unit, 7> flop_rate_ladder{{{"Flop/s", 1},
                                                {"kFlop/s", 1e3},
                                                {"MFlop/s", 1e6},
                                                {"GFlop/s", 1e9},
                                                {"TFlop/s", 1e12},
                                                {"PFlop/s", 1e15},
                                                {"EFlop/s", 1e18}}};
constexpr std::array<Unit, 4> other_flop_rates{
    {{"MFlops", 1e6}, {"GFlops", 1e9}, {"TFlops", 1e12}, {"PFlops", 1e15}}};
constexpr std::array<Unit, 5> hertz_ladder{
    {{"Hz", 1}, {"kHz", 1e3}, {"MHz", 1e6}, {"GHz", 1e9}, {"THz", 1e12}}};
constexpr std::array<Unit, 1> number_ladder{{{"", 1}}};
constexpr std::array<Unit, 8> other_numbers{{{"%", 0.01},
                                             {"k", 1e3},
                                             {"M", 1e6},
                                             {"G", 1e9},
                                             {"T", 1e12},
                                             {"Ki", 0x1p10},
                                             {"Mi", 0x1p20},
                                             {"Gi", 0x1p30}}};

struct Notation {
  std::span<const Unit> ladder;
  std::span<const Unit> others;
  /// False where letter case carries meaning, as in GB and Gb.
  bool any_case;
  std::string_view example;
};

Notation notation(Dimension dimension) {
  switch (dimension) {
    case Dimension::bytes:
      return {byte_ladder, decimal_bytes, false, R"(a size such as "64 MiB" or "2 GB")"};
    case Dimension::seconds:
      return {time_ladder, other_times, false, R"(a time such as "2.5 us" or "10 ms")"};
    case Dimension::byte_rate:
      return {byte_rate_ladder, other_byte_rates, false,
              R"(a rate such as "25 GB/s" (bytes) or "25 Gb/s" (bits))"};
    case Dimension::flop_rate:
      return {flop_rate_ladder, other_flop_rates, true, R"(a rate such as "9.7 TFlop/s")"};
    case Dimension::hertz:
      return {hertz_ladder, {}, true, R"(a frequency such as "2.4 GHz")"};
    case Dimension::number:
      break;
  }
  return {number_ladder, other_numbers, false, "a number such as 4096 or 1e9"};
}

/// Takes the leading number off `text`.
std::optional<double> take_number(std::string_view& text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || !std::isfinite(value)) return std::nullopt;
  text = trim({end, text.end()});
  return value;
}

}  // namespace

std::optional<double> plain_number(std::string_view text) {
  text = trim(text);
  const auto value = take_number(text);
  return text.empty() ? value : std::nullopt;
}

double parse_quantity(std::string_view text, Dimension dimension) {
  const Notation rules = notation(dimension);
  std::string_view symbol = trim(text);
  const auto value = take_number(symbol);
  if (!value) refuse("\"{}\" is not a number; write {}", text, rules.example);
  if (symbol.empty()) {
    if (dimension == Dimension::number || dimension == Dimension::bytes) return *value;
    refuse("\"{}\" has no unit; write {}", text, rules.example);
  }
  for (const auto units : {rules.ladder, rules.others}) {
    for (const Unit& unit : units) {
      const bool matches =
          rules.any_case ? same_ignoring_case(symbol, unit.symbol) : symbol == unit.symbol;
      if (matches && std::isfinite(*value * unit.scale)) return *value * unit.scale;
    }
  }
  refuse("\"{}\" has the wrong unit \"{}\"; write {}", text, symbol, rules.example);
}

int parse_count(std::string_view text, int least, int most) {
  const auto value = plain_number(text);
  if (!value || *value != std::floor(*value) || *value < least || *value > most) {
    refuse("\"{}\" is not a valid count; write a whole number from {} to {}", text, least, most);
  }
  return static_cast<int>(*value);
}

bool parse_flag(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (word == "true" || word == "yes" || plain_number(word) == 1) return true;
  if (word == "false" || word == "no" || plain_number(word) == 0) return false;
  refuse("\"{}\" is neither true nor false; write true, false, 1 or 0", text);
}

std::string format_quantity(double si, Dimension dimension, int digits) {
  const std::span<const Unit> ladder = notation(dimension).ladder;
  Unit chosen = si == 0 && dimension == Dimension::seconds ? ladder.back() : ladder.front();
  const double rounding = 1 + 0.5 * std::pow(10.0, -digits);
  for (const Unit& unit : ladder) {
    if (std::abs(si) * rounding >= unit.scale) chosen = unit;
  }
  const double value = si / chosen.scale;
  // 1020 MiB and 5400 s read better in full than with an exponent.
  const std::string number =
      std::abs(value) * rounding >= std::pow(10.0, digits) && std::abs(value) < 1e7
          ? fmt::format("{:.0f}", value)
          : fmt::format("{:.{}g}", value, digits);
  return chosen.symbol.empty() ? number : fmt::format("{} {}", number, chosen.symbol);
}

}  // namespace hetcast
