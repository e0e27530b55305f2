#pragma once

#include "model/named_enum.hpp"
#include "model/units.hpp"

namespace hetcast {

enum class Precision { f64, f32, tf32, f16, bf16 };
constexpr auto names_of(Precision /*tag*/) {
  return spellings("f64", "f32", "tf32", "f16", "bf16");
}

constexpr Bytes size_of(Precision precision) {
  if (precision == Precision::f64) return Bytes{8};
  return Bytes{precision == Precision::f32 || precision == Precision::tf32 ? 4.0 : 2.0};
}

enum class Operation { add, mul, fma, divide, sqrt, exp, log, sin, integer };
constexpr auto names_of(Operation /*tag*/) {
  return spellings("add", "mul", "fma", "divide", "sqrt", "exp", "log", "sin", "integer");
}

using OperationCounts = EnumArray<Operation, double>;

/// By the usual convention an FMA is two flops and integer work is none.
inline Flops flops_of(const OperationCounts& counts) {
  double total = counts[Operation::fma] - counts[Operation::integer];
  for (const double count : counts.values) total += count;
  return Flops{total};
}

inline double library_calls(const OperationCounts& counts) {
  return counts[Operation::exp] + counts[Operation::log] + counts[Operation::sin];
}

}  // namespace hetcast
