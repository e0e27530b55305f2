#include "model/workload/expression.hpp"

#include <muParser.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <mutex>

#include "model/error.hpp"
#include "model/precision.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::size_t longest_expression = 1000;

double bytes_of(double precision) {
  const bool valid = precision >= 0 && precision < enum_size<Precision>;
  return valid ? size_of(static_cast<Precision>(precision)).si() : NAN;
}

void define_vocabulary(mu::Parser& parser) {
  parser.DefineFun("ceil", +[](double x) { return std::ceil(x); });
  parser.DefineFun("floor", +[](double x) { return std::floor(x); });
  parser.DefineFun("mod", +[](double x, double y) { return std::fmod(x, y); });
  parser.DefineFun("sizeof", bytes_of);
  parser.DefineFun("grid", grid_extent);
  for (const Precision precision : all<Precision>())
    parser.DefineConst(std::string(name_of(precision)), static_cast<double>(precision));
}

/// muParser reads a lone = as an assignment, which would make "n = 4" always true.
bool assigns(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("==") || text.substr(i).starts_with("<=") ||
        text.substr(i).starts_with(">=") || text.substr(i).starts_with("!=")) {
      ++i;
    } else if (text[i] == '=') {
      return true;
    }
  }
  return false;
}

}  // namespace

struct Expression::Compiled {
  std::string text;
  std::string place;
  std::vector<std::size_t> slots;
  /// Absent for a lone number or name, which is most expressions.
  std::unique_ptr<mu::Parser> parser;
  /// What the parser reads, in the order of `slots`.
  std::vector<double> arguments;
  std::mutex mutex;

  void compile(const Scope& scope) {
    if (text.size() > longest_expression)
      refuse("an expression has over {} characters; name its parts under \"let\"",
             longest_expression);
    if (assigns(text)) refuse("\"{}\" assigns; compare with ==", text);
    try {
      parser = std::make_unique<mu::Parser>();
      mu::Parser& formula = *parser;
      define_vocabulary(formula);
      formula.SetExpr(text);
      const mu::varmap_type used = formula.GetUsedVar();
      arguments.assign(used.size(), 1);
      for (const auto& [name, unbound] : used) {
        const auto found = std::ranges::find(scope, name);
        if (std::isdigit(static_cast<unsigned char>(name[0])) != 0)
          refuse("\"{}\" is not a number that hetcast can hold; write one up to 1e15", name);
        if (found == scope.end())
          refuse("\"{}\" uses the unknown name \"{}\"; {}", text, name, suggestion(name, scope));
        formula.DefineVar(name, &arguments[slots.size()]);
        slots.push_back(static_cast<std::size_t>(found - scope.begin()));
      }
      formula.Eval();
      if (formula.GetNumResults() != 1)
        refuse("\"{}\" has a stray comma; write one number, with no thousands separator", text);
    } catch (const mu::ParserError& error) {
      refuse("cannot read \"{}\" ({}); write a number, or a formula such as 2 * n + 1", text,
             error.GetMsg());
    }
  }
};

Expression::Expression(double constant, std::string text, std::string place)
    : constant_(constant), compiled_(std::make_shared<Compiled>()) {
  compiled_->text = std::move(text);
  compiled_->place = std::move(place);
}

Expression::Expression(std::string_view text, const Scope& scope, std::string place)
    : Expression(0, std::string(trim(text)), std::move(place)) {
  if (const auto number = plain_number(text)) {
    constant_ = *number;
  } else if (const auto name = std::ranges::find(scope, compiled_->text); name != scope.end()) {
    compiled_->slots = {static_cast<std::size_t>(name - scope.begin())};
  } else {
    located(compiled_->place, [&] { compiled_->compile(scope); });
  }
}

double Expression::operator()(std::span<const double> values) const {
  if (!compiled_) return constant_;
  Compiled& compiled = *compiled_;
  if (!compiled.parser) return compiled.slots.empty() ? constant_ : values[compiled.slots[0]];
  const std::scoped_lock lock(compiled.mutex);
  for (std::size_t i = 0; i < compiled.slots.size(); ++i)
    compiled.arguments[i] = values[compiled.slots[i]];
  const double result = compiled.parser->Eval();
  if (!std::isfinite(result))
    refuse("{}: \"{}\" has no finite value here; check for a division by zero", compiled.place,
           compiled.text);
  return result;
}

double Expression::at_least(double least, std::span<const double> values) const {
  const double result = (*this)(values);
  if (result < least && compiled_) {
    refuse("{}: \"{}\" is {:.15g} here; it must be at least {}", compiled_->place, compiled_->text,
           result, least);
  }
  return result;
}

bool Expression::uses(std::size_t slot) const {
  return compiled_ && std::ranges::contains(compiled_->slots, slot);
}

bool is_reserved(std::string_view name) {
  static const std::vector<std::string> words = [] {
    mu::Parser parser;
    define_vocabulary(parser);
    std::vector<std::string> found;
    for (const auto& function : parser.GetFunDef()) found.push_back(function.first);
    for (const auto& constant : parser.GetConst()) found.push_back(constant.first);
    return found;
  }();
  return std::ranges::contains(words, name);
}

double grid_extent(double ranks, double dimensions, double axis) {
  const bool valid = ranks >= 1 && ranks <= 1e12 && dimensions >= 1 && dimensions <= 8 &&
                     axis >= 0 && axis < dimensions;
  if (!valid) return NAN;
  auto left = static_cast<std::int64_t>(ranks);
  std::vector<std::int64_t> factors;
  for (std::int64_t prime = 2; prime * prime <= left; ++prime) {
    for (; left % prime == 0; left /= prime) factors.push_back(prime);
  }
  factors.push_back(left);
  std::ranges::sort(factors, std::greater{});
  std::vector<std::int64_t> extents(static_cast<std::size_t>(dimensions), 1);
  for (const std::int64_t factor : factors) *std::ranges::min_element(extents) *= factor;
  std::ranges::sort(extents, std::greater{});
  return static_cast<double>(extents[std::min(extents.size() - 1, static_cast<std::size_t>(axis))]);
}

}  // namespace hetcast
