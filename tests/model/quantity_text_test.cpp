#include "model/quantity_text.hpp"

#include <cmath>

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

static_assert(std::is_same_v<decltype(Bytes{} / ByteRate{}), Seconds>);
static_assert(std::is_same_v<decltype(Seconds{} / Seconds{}), double>);
static_assert(!std::is_convertible_v<double, Seconds> && !std::is_convertible_v<Bytes, Flops>);

TEST_CASE("every decimal and binary prefix has its value") {
  double decimal = 1;
  double binary = 1;
  for (const std::string prefix : {"K", "M", "G", "T", "P"}) {
    decimal *= 1000;
    binary *= 1024;
    CHECK(parse_quantity("2 " + prefix + "B", Dimension::bytes) == 2 * decimal);
    CHECK(parse_quantity("2" + prefix + "iB", Dimension::bytes) == 2 * binary);
    CHECK(parse_quantity("2 " + prefix + "B/s", Dimension::byte_rate) == 2 * decimal);
    CHECK(parse_quantity("2 " + prefix + "FLOP/s", Dimension::flop_rate) == 2 * decimal);
  }
  CHECK(parse_quantity("2.5 us", Dimension::seconds) == near(2.5e-6));
  CHECK(parse_quantity("3ns", Dimension::seconds) == near(3e-9));
  CHECK(parse_quantity("4 ms", Dimension::seconds) == near(4e-3));
  CHECK(parse_quantity("10 min", Dimension::seconds) == 600);
  CHECK(parse_quantity("1410 MHz", Dimension::hertz) == 1.41e9);
}

TEST_CASE("bits are an eighth of bytes") {
  CHECK(parse_quantity("200 Gb/s", Dimension::byte_rate) == 25e9);
  CHECK(parse_quantity("200 GB/s", Dimension::byte_rate) == 200e9);
}

TEST_CASE("a missing, ambiguous or foreign unit is refused, with the value quoted") {
  for (const std::string text : {"25", "25 gb/s", "25 GB", "fast", "nan GB/s", "1e999 GB/s"}) {
    CHECK(has(refusal([&] { static_cast<void>(parse_quantity(text, Dimension::byte_rate)); }),
              '"' + text + '"'));
  }
}

TEST_CASE("written quantities read back, at every magnitude") {
  for (const Dimension dimension : {Dimension::number, Dimension::bytes, Dimension::seconds,
                                    Dimension::byte_rate, Dimension::flop_rate, Dimension::hertz}) {
    for (int exponent = -14; exponent < 22; ++exponent) {
      const double value = 1.2345 * std::pow(10.0, exponent);
      CHECK(parse_quantity(format_quantity(value, dimension, 5), dimension) == near(value, 1e-4));
    }
  }
  CHECK(to_text(Seconds{0.99999e-3}) == "1 ms");
  CHECK(to_text(1020 * mebibyte) == "1020 MiB");
}

}  // namespace
}  // namespace hetcast::test
