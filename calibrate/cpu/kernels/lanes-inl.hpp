// What the kernels share, compiled once for each of Highway's targets.
#if defined(HETCAST_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HETCAST_LANES_INL
#undef HETCAST_LANES_INL
#else
#define HETCAST_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <type_traits>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace hetcast::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Makes the compiler produce `value` in a register, and forget what it holds. Emits no code.
template <class V>
HWY_INLINE void opaque(V& value) {
  if constexpr (std::is_integral_v<V>) {
    asm volatile("" : "+r"(value));
  } else if constexpr (requires { value.raw; }) {
    opaque(value.raw);
  } else if constexpr (std::is_array_v<V>) {
    for (auto& lane : value) opaque(lane);
  } else {
#if HWY_ARCH_X86
    asm volatile("" : "+v"(value));
#elif HWY_ARCH_ARM
    asm volatile("" : "+w"(value));
#else
    asm volatile("" : "+m"(value));
#endif
  }
}

/// `Bits` of T in one register. 64 bits means a plain scalar, since Highway's one-lane vectors
/// still use vector instructions.
template <class T, int Bits>
struct Lanes {
  using Tag = hn::CappedTag<T, Bits / 8 / sizeof(T)>;
  static constexpr bool scalar = Bits == 64;
  using Value = std::conditional_t<scalar, T, hn::Vec<Tag>>;

  static HWY_INLINE std::size_t count() { return scalar ? 1 : hn::Lanes(Tag{}); }

  static HWY_INLINE Value all(double number) {
    auto lane = static_cast<T>(number);
    opaque(lane);
    if constexpr (scalar) {
      return lane;
    } else {
      return hn::Set(Tag{}, lane);
    }
  }

  static HWY_INLINE double first(Value value) {
    if constexpr (scalar) {
      return static_cast<double>(value);
    } else {
      return static_cast<double>(hn::GetLane(value));
    }
  }

  static HWY_INLINE Value load(const T* from) {
    if constexpr (scalar) {
      return *from;
    } else {
      return hn::LoadU(Tag{}, from);
    }
  }

  static HWY_INLINE void store(Value value, T* to) {
    if constexpr (scalar) {
      *to = value;
    } else {
      hn::StoreU(value, Tag{}, to);
    }
  }

  static HWY_INLINE Value add(Value a, Value b) {
    if constexpr (scalar) {
      return a + b;
    } else {
      return hn::Add(a, b);
    }
  }

  static HWY_INLINE Value fma(Value a, Value b, Value c) {
    if constexpr (scalar) {
      return a * b + c;
    } else {
      return hn::MulAdd(a, b, c);
    }
  }
};

/// SVE's length is known only at run time, and is at most this in any CPU so far.
inline constexpr int widest_bits = HWY_TARGET == HWY_SCALAR ? 64 : HWY_MIN(512, 8 * HWY_MAX_BYTES);

/// `Maker<Bits>::make()` for scalar code, and for each width up to the widest that this CPU has.
template <template <int> class Maker, int Bits = widest_bits>
auto for_each_width() {
  if constexpr (Bits == 64) {
    return std::vector{Maker<64>::make()};
  } else {
    auto made = for_each_width<Maker, Bits / 2>();
    if (Lanes<double, Bits>::count() == Bits / 64) made.push_back(Maker<Bits>::make());
    return made;
  }
}

}  // namespace hetcast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
