#include "formats/topology_text.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/files.hpp"
#include "model/error.hpp"
#include "model/named_enum.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr double most_endpoints = 1e9;

enum class Family { mesh, torus, hypercube, fat_tree, dragonfly, hyperx, slim_fly };
constexpr auto names_of(Family /*tag*/) {
  return spellings("mesh", "torus", "hypercube", "fat-tree", "dragonfly", "hyperx", "slim-fly");
}

/// What follows the colon: extents, then name=value.
class TopologyWords {
 public:
  explicit TopologyWords(const std::string& text) {
    for (const std::string_view word : split(text, ',')) {
      const std::size_t equals = word.find('=');
      const std::string key(equals == std::string_view::npos ? "" : trim(word.substr(0, equals)));
      if (!words_.emplace(key, trim(word.substr(equals + 1))).second)
        refuse("\"{}\" is given twice; keep one", word);
    }
  }

  std::size_t count(const std::string& key, int least, int most, const char* example,
                    const char* fallback = nullptr) {
    return static_cast<std::size_t>(parse_count(take(key, example, fallback), least, most));
  }

  std::vector<std::size_t> extents() {
    const std::string text = take("", "8x8", nullptr);
    std::vector<std::size_t> all;
    for (const std::string_view extent : split(text, 'x')) {
      all.push_back(static_cast<std::size_t>(parse_count(extent, 2)));
      grow(static_cast<double>(all.back()));
    }
    return all;
  }

  /// "2" or "2:1".
  double taper() {
    const std::string text = take("taper", "", "1");
    const double value =
        plain_number(text.ends_with(":1") ? text.substr(0, text.size() - 2) : text).value_or(0);
    if (value < 1)
      refuse("\"taper={}\" is out of range; give a leaf's links down over its links up, such as 2",
             text);
    return value;
  }

  void grow(double factor) {
    size_ *= factor;
    if (size_ > most_endpoints) refuse("it has more than 1e9 endpoints; make it smaller");
  }

  void finish() const {
    if (!words_.empty())
      refuse("\"{}={}\" means nothing for this topology; leave it out", words_.begin()->first,
             words_.begin()->second);
  }

 private:
  std::string take(const std::string& key, const char* example, const char* fallback) {
    auto word = words_.extract(key);
    if (word.empty() && fallback == nullptr)
      refuse("a size is missing; add one such as {}", example);
    return word.empty() ? fallback : word.mapped();
  }

  std::map<std::string, std::string> words_;
  double size_ = 1;
};

TopologyPointer make_regular(Family family, TopologyWords& words, const std::string& name) {
  if (family == Family::mesh || family == Family::torus)
    return make_mesh(name, words.extents(), family == Family::torus);
  if (family == Family::hypercube)
    return make_mesh(name, std::vector<std::size_t>(words.count("", 1, 29, "6"), 2), false);
  if (family == Family::fat_tree) {
    const std::size_t k = words.count("k", 2, 65536, "k=4");
    const std::size_t levels = words.count("levels", 1, 29, "levels=3");
    words.grow(std::pow(k, levels));
    return make_fat_tree(name, k, levels, words.taper());
  }
  if (family == Family::slim_fly) {
    const std::size_t q = words.count("q", 3, 101, "q=5");
    return make_slim_fly(name, q, words.count("p", 0, 1024, "", "0"));
  }
  const std::size_t p = words.count("p", 1, 1024, "p=2", family == Family::hyperx ? "1" : nullptr);
  words.grow(static_cast<double>(p));
  if (family == Family::hyperx) return make_hyperx(name, words.extents(), p);
  const std::size_t a = words.count("a", 1, 1024, "a=4");
  const std::size_t h = words.count("h", 1, 1024, "h=2");
  words.grow(static_cast<double>(a * (a * h + 1)));
  return make_dragonfly(name, p, a, h);
}

}  // namespace

TopologyPointer read_topology(const std::string& text) {
  const std::size_t taper = text.rfind(",taper=");
  const std::string file = text.substr(0, taper);
  const std::size_t colon = text.find(':');
  if (std::error_code absent; std::filesystem::exists(file, absent) ||
                              file.substr(0, colon).find_first_of("/.") != std::string::npos) {
    SwitchTree tree = parse_slurm_topology(read_text(file, 32 * mebibyte), file);
    if (taper == std::string::npos)
      tree.assumptions.emplace_back(
          "the file does not count cables, so the tree is taken as non-blocking (add ,taper=2 to "
          "its name)");
    return make_listed_tree(
        text, std::move(tree),
        taper == std::string::npos ? 1 : TopologyWords(text.substr(taper + 1)).taper());
  }
  return located(fmt::format("topology \"{}\"", text), [&] {
    const auto family = parse_enum<Family>(trim(text.substr(0, colon)), "topology");
    TopologyWords words(colon == std::string::npos ? "none=" : lower_case(text.substr(colon + 1)));
    TopologyPointer topology = make_regular(family, words, text);
    words.finish();
    return topology;
  });
}

}  // namespace hetcast
