#include <cmath>
#include <cstdint>
#include <utility>

#include "calibrate/cpu/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "calibrate/cpu/kernels/arithmetic.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
#include "calibrate/cpu/kernels/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hetcast::HWY_NAMESPACE {
namespace {

/// Enough independent chains to fill every pipe, and few enough to stay in registers.
constexpr std::size_t float_chains = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM ? 16 : 12;
constexpr std::size_t integer_chains = 10;
/// Steps between two tests of the loop counter.
constexpr std::size_t unroll = 4;

template <class L, Operation Op, class V>
HWY_INLINE V function_of(V x, V c) {
  if constexpr (L::scalar) {
    if constexpr (Op == Operation::mul) return x * c;
    if constexpr (Op == Operation::divide) return c / x;
    if constexpr (Op == Operation::sqrt) return std::sqrt(x);
    if constexpr (Op == Operation::exp) return std::exp(x);
    if constexpr (Op == Operation::log) return std::log(x);
    return std::sin(x);
  } else {
    if constexpr (Op == Operation::mul) return hn::Mul(x, c);
    if constexpr (Op == Operation::divide) return hn::Div(c, x);
    if constexpr (Op == Operation::sqrt) return hn::Sqrt(x);
    if constexpr (Op == Operation::exp) return hn::Exp(typename L::Tag{}, x);
    if constexpr (Op == Operation::log) return hn::Log(typename L::Tag{}, x);
    return hn::Sin(typename L::Tag{}, x);
  }
}

template <class L, Operation Op, bool WithAdd, class V>
HWY_INLINE void advance(V& x, V& c) {
  if constexpr (Op == Operation::add || Op == Operation::integer) {
    x = L::add(x, c);
  } else if constexpr (Op == Operation::fma) {
    x = L::fma(x, c, c);
  } else if constexpr (has_extra_add(Op)) {
    x = L::add(function_of<L, Op>(x, c), c);
  } else {
    x = function_of<L, Op>(x, c);
  }
  opaque(x);
  if constexpr (WithAdd) {
    opaque(c);
    V sum = L::add(c, c);
    opaque(sum);
  }
}

/// Each keeps its chain bounded and far from the denormals.
constexpr double constant_for(Operation operation) {
  if (operation == Operation::mul) return -1;
  if (operation == Operation::exp) return -1.7;
  return operation == Operation::fma ? 0.3 : 1.7;
}

constexpr double start_for(Operation operation) { return operation == Operation::exp ? -1.3 : 1.3; }

// A pack of values, unlike an array, stays in registers and works for SVE's sizeless types.
template <class L, Operation Op, bool WithAdd, class V, class... Chains>
HWY_INLINE double run_chains(std::size_t steps, V first, Chains... others) {
  V c = L::all(constant_for(Op));
  for (std::size_t step = 0; step < steps; ++step) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < (has_extra_add(Op) ? 1 : unroll); ++i) {
      advance<L, Op, WithAdd>(first, c);
      (advance<L, Op, WithAdd>(others, c), ...);
    }
  }
  return L::first(first);
}

template <class L, Operation Op, bool WithAdd, std::size_t... Chain>
double chains(std::size_t steps) {
  return run_chains<L, Op, WithAdd>(steps, L::all(start_for(Op) + 0.001 * Chain)...);
}

template <class L, Operation Op, bool WithAdd = false, std::size_t... Chain>
ChainKernel kernel(std::index_sequence<Chain...> /*chains*/) {
  return {chains<L, Op, WithAdd, Chain...>,
          1.0 * sizeof...(Chain) * (has_extra_add(Op) ? 1 : unroll)};
}

template <class T, int Bits, Operation Op>
OperationKernels kernels_for() {
  constexpr bool integer = Op == Operation::integer;
  using L = Lanes<std::conditional_t<integer, hwy::MakeUnsigned<T>, T>, Bits>;
  // A function is many instructions, so a few chains fill the pipes.
  constexpr std::size_t floats = Op >= Operation::exp ? 6 : float_chains;
  constexpr std::size_t count = integer ? integer_chains : floats;
  return {kernel<L, Op>(std::make_index_sequence<count>{}),
          kernel<L, Op>(std::make_index_sequence<1>{})};
}

template <class T, int Bits, std::size_t... Op>
EnumArray<Operation, OperationKernels> every_operation(std::index_sequence<Op...> /*operations*/) {
  return {{kernels_for<T, Bits, static_cast<Operation>(Op)>()...}};
}

template <int Bits>
struct Arithmetic {
  static ArithmeticKernels make() {
    constexpr auto operations = std::make_index_sequence<enum_size<Operation>>{};
    return {Bits, every_operation<double, Bits>(operations),
            every_operation<float, Bits>(operations),
            kernel<Lanes<double, Bits>, Operation::fma, true>(
                std::make_index_sequence<float_chains>{})};
  }
};

}  // namespace

std::vector<ArithmeticKernels> all_arithmetic() { return for_each_width<Arithmetic>(); }

}  // namespace hetcast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hetcast {

HWY_EXPORT(all_arithmetic);

std::vector<ArithmeticKernels> arithmetic_kernels() {
  return HWY_DYNAMIC_DISPATCH(all_arithmetic)();
}

}  // namespace hetcast
#endif
