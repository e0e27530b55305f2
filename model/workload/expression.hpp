#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hetcast {

/// The names that an expression may use. A name's position is its slot among the values.
using Scope = std::vector<std::string>;

/// A scalar formula, compiled once. Copies share the compiled form, and any thread may evaluate it.
class Expression {
 public:
  Expression() = default;
  explicit Expression(double constant) : constant_(constant) {}
  /// `place` ("file:line") goes before any refusal, now or when it is evaluated.
  Expression(std::string_view text, const Scope& scope, std::string place);
  /// A constant that was written as `text`.
  Expression(double constant, std::string text, std::string place);

  /// Refuses a result that is not finite.
  [[nodiscard]] double operator()(std::span<const double> values) const;
  /// Also refuses a result below `least`.
  [[nodiscard]] double at_least(double least, std::span<const double> values) const;
  [[nodiscard]] bool uses(std::size_t slot) const;

 private:
  struct Compiled;
  double constant_ = 0;
  std::shared_ptr<Compiled> compiled_;
};

/// Whether expressions give `name` a meaning of their own.
[[nodiscard]] bool is_reserved(std::string_view name);

/// The ranks along `axis` (from 0) of the most nearly cubic grid of `ranks` in `dimensions`,
/// largest first.
[[nodiscard]] double grid_extent(double ranks, double dimensions, double axis);

}  // namespace hetcast
