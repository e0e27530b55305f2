#pragma once

#include <compare>

namespace hetcast {

/// A value in base units whose dimension is bytes^B x seconds^S x operations^O.
template <int B, int S, int O>
class Quantity {
 public:
  constexpr Quantity() = default;
  constexpr explicit Quantity(double si) : si_(si) {}

  [[nodiscard]] constexpr double si() const { return si_; }

  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator*=(double factor) { return *this = *this * factor; }
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return Quantity{a.si_ + b.si_}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return Quantity{a.si_ - b.si_}; }
  friend constexpr Quantity operator*(Quantity a, double b) { return Quantity{a.si_ * b}; }
  friend constexpr Quantity operator*(double a, Quantity b) { return Quantity{a * b.si_}; }
  friend constexpr Quantity operator/(Quantity a, double b) { return Quantity{a.si_ / b}; }
  friend constexpr Quantity<-B, -S, -O> operator/(double a, Quantity b) {
    return Quantity<-B, -S, -O>{a / b.si_};
  }
  friend constexpr auto operator<=>(Quantity, Quantity) = default;

 private:
  double si_ = 0;
};

/// Dimensions that cancel give a plain number.
template <int B, int S, int O>
constexpr auto make_quantity(double si) {
  if constexpr (B == 0 && S == 0 && O == 0) {
    return si;
  } else {
    return Quantity<B, S, O>{si};
  }
}

template <int B1, int S1, int O1, int B2, int S2, int O2>
constexpr auto operator*(Quantity<B1, S1, O1> a, Quantity<B2, S2, O2> b) {
  return make_quantity<B1 + B2, S1 + S2, O1 + O2>(a.si() * b.si());
}

template <int B1, int S1, int O1, int B2, int S2, int O2>
constexpr auto operator/(Quantity<B1, S1, O1> a, Quantity<B2, S2, O2> b) {
  return make_quantity<B1 - B2, S1 - S2, O1 - O2>(a.si() / b.si());
}

using Bytes = Quantity<1, 0, 0>;
using Seconds = Quantity<0, 1, 0>;
using Flops = Quantity<0, 0, 1>;
using ByteRate = Quantity<1, -1, 0>;
using FlopRate = Quantity<0, -1, 1>;
/// Events per second: clock cycles, instructions or accesses.
using Hertz = Quantity<0, -1, 0>;

constexpr double in_base_units(double number) { return number; }
template <int B, int S, int O>
constexpr double in_base_units(Quantity<B, S, O> quantity) {
  return quantity.si();
}

inline constexpr Bytes kibibyte{1024.0};
inline constexpr Bytes mebibyte = 1024 * kibibyte;
inline constexpr Bytes gibibyte = 1024 * mebibyte;
inline constexpr Seconds nanosecond{1e-9};
inline constexpr Seconds microsecond{1e-6};
inline constexpr Seconds millisecond{1e-3};
inline constexpr ByteRate gigabyte_per_second{1e9};

/// A dimension known at run time, for text that is read or written.
enum class Dimension { number, bytes, seconds, byte_rate, flop_rate, hertz };

template <class Q>
inline constexpr Dimension dimension_of = Dimension::number;
template <>
inline constexpr Dimension dimension_of<Bytes> = Dimension::bytes;
template <>
inline constexpr Dimension dimension_of<Seconds> = Dimension::seconds;
template <>
inline constexpr Dimension dimension_of<ByteRate> = Dimension::byte_rate;
template <>
inline constexpr Dimension dimension_of<FlopRate> = Dimension::flop_rate;
template <>
inline constexpr Dimension dimension_of<Hertz> = Dimension::hertz;

}  // namespace hetcast
