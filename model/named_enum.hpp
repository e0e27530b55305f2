#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace hetcast {

// An enum counts from zero and gives its spellings through an overload of `names_of`.

template <class Enum>
inline constexpr std::size_t enum_size = names_of(Enum{}).size();

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(Enum{})[static_cast<std::size_t>(value)];
}

/// Counts through an enum. Unlike a list of its values, it lets a compiler vectorise the loop.
template <class Enum>
struct EnumCounter {
  std::size_t position = 0;

  [[nodiscard]] constexpr EnumCounter begin() const { return *this; }
  [[nodiscard]] constexpr EnumCounter end() const { return {enum_size<Enum>}; }
  constexpr Enum operator*() const { return static_cast<Enum>(position); }
  constexpr void operator++() { ++position; }
  constexpr bool operator==(const EnumCounter&) const = default;
};

template <class Enum>
constexpr EnumCounter<Enum> all() {
  return {};
}

template <class... Words>
constexpr auto spellings(Words... words) {
  return std::array<std::string_view, sizeof...(Words)>{words...};
}

/// The position of `word` among `names`, in any letter case. Refuses it as an unknown `what`.
std::size_t choose(std::string_view word, std::span<const std::string_view> names,
                   std::string_view what);

template <class Enum>
Enum parse_enum(std::string_view word, std::string_view what) {
  static constexpr auto names = names_of(Enum{});
  return static_cast<Enum>(choose(word, names, what));
}

/// One `Value` for each member of `Enum`.
template <class Enum, class Value>
struct EnumArray {
  std::array<Value, enum_size<Enum>> values{};

  Value& operator[](Enum key) { return values[static_cast<std::size_t>(key)]; }
  const Value& operator[](Enum key) const { return values[static_cast<std::size_t>(key)]; }
};

}  // namespace hetcast
