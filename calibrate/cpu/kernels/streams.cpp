#include <hwy/cache_control.h>

#include <utility>

#include "calibrate/cpu/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "calibrate/cpu/kernels/streams.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "calibrate/cpu/kernels/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hetcast::HWY_NAMESPACE {
namespace {

using Widest = Lanes<double, widest_bits>;

template <class L>
HWY_INLINE void touch(const double* from) {
  auto value = L::load(from);
  opaque(value);
}

template <class L, Mix Kind, class V>
HWY_INLINE void stream_one(double* a, const double* b, const double* c, V one, V tiny) {
  if constexpr (Kind == Mix::load) {
    touch<L>(a);
  } else if constexpr (Kind == Mix::nontemporal && !L::scalar) {
    hn::Stream(one, typename L::Tag{}, a);
  } else {
    V value = one;
    if constexpr (Kind == Mix::copy) value = L::load(b);
    if constexpr (Kind == Mix::triad) value = L::fma(L::load(c), tiny, L::load(b));
    if constexpr (Kind == Mix::update) value = L::fma(L::load(a), tiny, one);
    L::store(value, a);
    // Stops the loop from becoming memcpy or memset, or being vectorised further.
    asm volatile("" ::: "memory");
  }
}

template <class L, Mix Kind>
void stream(const StreamArrays& arrays, std::size_t passes) {
  constexpr std::size_t unroll = 4;
  const auto [a, b, c, length] = arrays;
  const auto one = L::all(1);
  const auto tiny = L::all(1e-30);
  const std::size_t lanes = L::count();
  for (std::size_t pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < length; i += unroll * lanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < unroll; ++k)
        stream_one<L, Kind>(a + i + k * lanes, b + i + k * lanes, c + i + k * lanes, one, tiny);
    }
    asm volatile("" ::: "memory");
  }
  if constexpr (Kind == Mix::nontemporal) hwy::FlushStream();
}

template <int Bits>
struct Streams {
  template <std::size_t... Kind>
  static StreamKernels of(std::index_sequence<Kind...> /*mixes*/) {
    return {Bits, {{stream<Lanes<double, Bits>, static_cast<Mix>(Kind)>...}}};
  }
  static StreamKernels make() { return of(std::make_index_sequence<enum_size<Mix>>{}); }
};

template <std::size_t Length>
HWY_INLINE void touch_all(const double* from) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Length; i += Widest::count()) touch<Widest>(from + i);
}

constexpr std::size_t line_length = 8;

/// Each stream has its own instruction, as in real code: prefetchers tell streams apart by that.
template <std::size_t Streams>
void read_parts(const double* data, std::size_t length, std::size_t streams) {
  if constexpr (Streams > 1) {
    if (streams < Streams) return read_parts<Streams / 2>(data, length, streams);
  }
  for (std::size_t i = 0; i < length; i += line_length) {
#pragma GCC unroll 32
    for (std::size_t part = 0; part < Streams; ++part)
      touch_all<line_length>(data + part * length + i);
  }
}

template <std::size_t Rereads, class V, class... Chains>
HWY_INLINE void blend_with(const Blend& blend, V factor, Chains... chains) {
  const auto [target, source, rereads, lag, fma_rounds] = blend;
  if constexpr (Rereads > 0) {
    if (rereads < Rereads) return blend_with<Rereads / 2>(blend, factor, chains...);
  }
  for (std::size_t line = 0; line + line_length <= target.size(); line += line_length) {
#pragma GCC unroll 4
    for (std::size_t i = line; i < line + line_length; i += Widest::count())
      stream_one<Widest, Mix::copy>(&target[i], source + i, nullptr, factor, factor);
    const double* earlier = source + line;
#pragma GCC unroll 32
    for (std::size_t i = 1; i <= Rereads; ++i) touch_all<line_length>(earlier -= lag);
    for (std::size_t i = 0; i < fma_rounds; ++i)
      ((chains = Widest::fma(chains, factor, factor), opaque(chains)), ...);
  }
}

}  // namespace

std::vector<StreamKernels> all_streams() { return for_each_width<Streams>(); }

std::size_t side_by_side(std::span<const double> data, std::size_t streams) {
  // An odd number of lines apart, so that the streams fall in different cache sets.
  const std::size_t length = (data.size() / streams / 512 - 1) * 512 + 17 * line_length;
  read_parts<most_streams>(data.data(), length, streams);
  return streams * length;
}

void blend(const Blend& work) {
  const auto x = Widest::all(0.3);
  blend_with<most_streams>(work, x, x, x, x, x, x, x, x, x, x, x);
}

}  // namespace hetcast::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hetcast {

HWY_EXPORT(all_streams);
HWY_EXPORT(side_by_side);
HWY_EXPORT(blend);

std::vector<StreamKernels> stream_kernels() { return HWY_DYNAMIC_DISPATCH(all_streams)(); }

std::size_t read_side_by_side(std::span<const double> data, std::size_t streams) {
  return HWY_DYNAMIC_DISPATCH(side_by_side)(data, streams);
}

void run_blend(const Blend& work) { HWY_DYNAMIC_DISPATCH(blend)(work); }

}  // namespace hetcast
#endif
