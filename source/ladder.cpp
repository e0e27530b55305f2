#include "source/ladder.hpp"

#include <algorithm>
#include <cmath>

#include "model/error.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

double bytes_of(const FunctionTree& function) {
  double sum = 0;
  for (const SourceArray& array : function.arrays)
    sum += array.bytes.length() * std::max(1.0, array.rows.length());
  return sum;
}

struct Scaler {
  using Names = std::vector<std::string>;

  const FunctionTree& given;
  const Definitions& definitions;
  const std::function<FunctionTree(const Definitions&)>& walk_at;

  /// Smaller numbers are mostly orders, widths and switches.
  [[nodiscard]] bool may_be_size(const std::string& name) const {
    try {
      return parse_extents(definitions.at(name), name)[0] >= 8;
    } catch (const InputError&) {
      return false;
    }
  }

  [[nodiscard]] std::optional<Rung> at(const Names& names, double factor) const {
    Definitions scaled = definitions;
    Rung rung;
    try {
      for (const std::string& name : names) {
        Names extents;
        for (const Whole extent : parse_extents(scaled[name], name))
          extents.push_back(fmt::format("{:.0f}", std::ceil(factor * static_cast<double>(extent))));
        scaled[name] = join(extents, "x");
        rung.sizes[name] = parse_extents(scaled[name], name)[0];
      }
      rung.function = walk_at(scaled);
    } catch (const InputError&) {
      return std::nullopt;
    }
    return rung;
  }

  /// How many times the data shrink when these are halved.
  [[nodiscard]] double shrinkage(const Names& names) const {
    const std::optional<Rung> half = at(names, 0.5);
    return half ? bytes_of(given) / bytes_of(half->function) : NAN;
  }

  [[nodiscard]] Names find_sizes(const std::set<std::string>& macros) const {
    constexpr double notable = 1.03;
    Names variables;
    Names candidates;
    for (const auto& [name, value] : definitions) {
      if (may_be_size(name)) (macros.contains(name) ? candidates : variables).push_back(name);
    }
    // One compilation can rule out all the macros.
    if (candidates.size() > 1 && shrinkage(candidates) <= notable) candidates.clear();
    candidates.append_range(variables);
    std::erase_if(candidates,
                  [&](const std::string& name) { return !(shrinkage({name}) > notable); });
    // A loop's bound and its array's extent must grow together.
    for (const std::string& name : variables) {
      const auto same = [&](const std::string& size) {
        return definitions.at(size) == definitions.at(name);
      };
      if (!std::ranges::contains(candidates, name) && std::ranges::any_of(candidates, same))
        candidates.push_back(name);
    }
    return candidates;
  }
};

}  // namespace

std::vector<Rung> size_ladder(const FunctionTree& given, const Definitions& definitions,
                              const std::set<std::string>& macros,
                              const std::function<FunctionTree(const Definitions&)>& walk_at) {
  const Scaler scaler{given, definitions, walk_at};
  const Scaler::Names sizes = scaler.find_sizes(macros);
  if (sizes.empty()) return {};
  // Each rung has 2^step times the data of the last.
  const auto is_macro = [&](const std::string& name) { return macros.contains(name); };
  const int step = std::ranges::any_of(sizes, is_macro) ? 5 : 3;
  const double factor = std::exp2(step / std::fmax(1.0, std::log2(scaler.shrinkage(sizes))));
  const double bytes = bytes_of(given);
  std::vector<Rung> rungs;
  for (int height = static_cast<int>(std::floor(std::log2(4096 / bytes) / step));
       std::exp2(step * height) * bytes < 3e11; ++height) {
    std::optional<Rung> rung = scaler.at(sizes, std::pow(factor, height));
    if (rung && !rung->function.body.inner.empty() && !rung->function.arrays.empty())
      rungs.push_back(*std::move(rung));
  }
  return rungs;
}

}  // namespace hetcast
