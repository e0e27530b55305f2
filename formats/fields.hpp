#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "model/machine/machine.hpp"

namespace hetcast {

/// An efficiency is a share above zero.
enum class Range { positive, non_negative, share, efficiency };

/// What a figure measures, and which values it may take.
struct Measure {
  Dimension dimension;
  Range range = Range::positive;

  [[nodiscard]] bool at_most_one() const {
    return range == Range::share || range == Range::efficiency;
  }
};

/// A quantity within its range.
[[nodiscard]] double parse_measure(std::string_view text, Measure measure);

/// Visits the keys of a machine file. One description serves reading, writing and `--set`.
class Fields {
 public:
  using Body = std::function<void()>;
  /// A list is told its new length, if it has one, and is then asked for each item.
  using Resize = std::function<void(std::size_t)>;
  using Item = std::function<void(std::size_t)>;

  Fields() = default;
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  virtual ~Fields() = default;

  virtual void text(std::string_view key, std::string& value) = 0;
  virtual void flag(std::string_view key, bool& value) = 0;
  virtual void count(std::string_view key, int& value, int least, int most) = 0;
  virtual void figure(std::string_view key, Figure& value, Measure measure) = 0;
  virtual void series(std::string_view key, Series& value, Dimension x, Measure y) = 0;
  virtual void section(std::string_view key, const Body& body) = 0;
  virtual void sequence(std::string_view key, std::size_t size, const Resize& resize,
                        const Item& item) = 0;

  template <class Q>
  void operator()(std::string_view key, Parameter<Q>& value, Range range = Range::positive) {
    figure(key, value, {dimension_of<Q>, range});
  }
  template <class Y>
  void operator()(std::string_view key, ThreadCurve<Y>& value, Range range = Range::positive) {
    series(key, value, Dimension::number, {dimension_of<Y>, range});
  }
  template <class X, class Y>
  void operator()(std::string_view key, Curve<X, Y>& value, Range range = Range::positive) {
    series(key, value, dimension_of<X>, {dimension_of<Y>, range});
  }
  template <class Enum, class Value>
  void operator()(std::string_view key, EnumArray<Enum, Value>& values) {
    section(key, [&] {
      for (const Enum member : all<Enum>()) (*this)(name_of(member), values[member]);
    });
  }
  template <class T, class Describe>
  void list(std::string_view key, std::vector<T>& items, const Describe& describe_item) {
    sequence(
        key, items.size(), [&](std::size_t size) { items.assign(size, T{}); },
        [&](std::size_t i) { describe_item(items[i]); });
  }
};

void describe(Fields& fields, Cpu& cpu);
void describe(Fields& fields, Gpu& gpu);
void describe(Fields& fields, Link& link);
void describe(Fields& fields, Transfers& transfers);
void describe(Fields& fields, CopyCosts& costs);
void describe(Fields& fields, NcclCosts& costs);
void describe(Fields& fields, Messaging& messaging);
void describe(Fields& fields, Network& network);
void describe(Fields& fields, CalibrationRecord& record);

}  // namespace hetcast
