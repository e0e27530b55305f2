#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "formats/csv_rows.hpp"
#include "formats/topology_text.hpp"
#include "model/error.hpp"
#include "model/named_enum.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

constexpr std::size_t most_listed = 1'100'000;
/// Linux allows a host no longer one.
constexpr std::size_t longest_name = 64;
constexpr int most_levels = 64;

/// Each stem followed by each number of `ranges`, such as "01-03,7".
std::vector<std::string> with_numbers(const std::vector<std::string>& stems,
                                      std::string_view ranges, std::size_t budget) {
  std::vector<std::string> longer;
  for (const std::string& stem : stems) {
    for (const std::string_view range : split(ranges, ',')) {
      const std::vector<std::string_view> ends = split(range, '-');
      const int first = parse_count(ends.at(0), 0);
      const int last = parse_count(ends.back(), first);
      if (longer.size() + static_cast<std::size_t>(last - first) > budget)
        refuse("the file lists more than {} names; split it", most_listed);
      if (ends[0].size() > 10) refuse("\"{}\" is too long a number; shorten it", ends[0]);
      for (int number = first; number <= last; ++number)
        longer.push_back(fmt::format("{}{:0{}}", stem, number, ends[0].size()));
    }
  }
  return longer;
}

/// Every name of a list such as "a[01-03,7]-[1-2],b".
std::vector<std::string> expand_hosts(std::string_view list, std::size_t& budget) {
  std::vector<std::string> done;
  std::vector<std::string> stems{""};
  for (std::size_t i = 0; i <= list.size(); ++i) {
    if (stems.back().size() > longest_name)
      refuse("a name has more than {} letters; shorten it", longest_name);
    if (i == list.size() || list[i] == ',') {
      if (stems.size() > budget) refuse("the file lists more than {} names; split it", most_listed);
      budget -= stems.size();
      if (!stems[0].empty()) done.append_range(stems | std::views::as_rvalue);
      stems = {""};
    } else if (list[i] != '[') {
      for (std::string& stem : stems) stem += list[i];
    } else {
      const std::size_t close = list.find(']', i);
      if (close == std::string_view::npos) refuse("\"{}\" lacks a ]; add it", list);
      stems = with_numbers(stems, list.substr(i + 1, close - i - 1), budget);
      i = close;
    }
  }
  return done;
}

struct ListedSwitch {
  std::string name;
  int line = 0;
  std::vector<std::string> nodes;
  std::vector<std::string> children;
};

ListedSwitch parse_switch(std::string line, std::size_t& budget) {
  ListedSwitch listed;
  std::ranges::replace(line, '\t', ' ');
  for (std::size_t at = 0; (at = line.find("\u00a0", at)) != std::string::npos;) {
    line[at] = line[at + 1] = ' ';
  }
  std::erase(line, '"');
  bool is_block = false;
  for (const std::string_view word : split(line, ' ')) {
    if (word.empty()) continue;
    constexpr auto keys =
        spellings("SwitchName", "BlockName", "Nodes", "Switches", "LinkSpeed", "BlockSizes");
    const std::size_t equals = word.find('=');
    const std::size_t key = choose(word.substr(0, equals), keys, "key of topology.conf");
    const std::string_view value = equals == std::string_view::npos ? "" : word.substr(equals + 1);
    if (key < 2 && !listed.name.empty()) refuse("the line names two switches; give each its own");
    if (key < 2) listed.name = value;
    is_block = is_block || key == 1;
    if (key == 2) listed.nodes = expand_hosts(value, budget);
    if (key == 3) listed.children = expand_hosts(value, budget);
  }
  const bool has_members = !listed.nodes.empty() || !listed.children.empty();
  if (has_members && listed.name.empty()) refuse("the line has no name; start it with SwitchName=");
  if (!has_members && !is_block && !listed.name.empty())
    refuse("the switch \"{}\" has neither Nodes= nor Switches=; add one", listed.name);
  return listed;
}

class SlurmTree {
 public:
  SlurmTree(std::vector<ListedSwitch> listed, const std::string& file)
      : listed_(std::move(listed)), file_(file) {
    std::set<std::string> children;
    for (const ListedSwitch& one : listed_) {
      if (!by_name_.emplace(one.name, &one).second)
        refuse("{}:{}: \"{}\" is listed twice; keep one", file, one.line, one.name);
      children.insert(one.children.begin(), one.children.end());
      tree_.links += static_cast<double>(one.children.size());
    }
    tree_.switches = static_cast<double>(listed_.size());
    std::vector<std::size_t> roots;
    for (const ListedSwitch& one : listed_) {
      if (const auto root = children.contains(one.name) ? std::nullopt : add(one, 0))
        roots.push_back(*root);
    }
    if (seen_.size() < listed_.size())
      refuse("{}: some switches are each other's children; make them a tree", file);
    if (roots.empty())
      refuse("{}: no switch has nodes; add lines such as SwitchName=s0 Nodes=n[0-15]", file);
    if (roots.size() == 1) return;
    join(roots);
    tree_.assumptions.push_back(fmt::format(
        "no switch joins the file's {} parts, so one is added above them", roots.size()));
  }

  [[nodiscard]] SwitchTree& tree() { return tree_; }

 private:
  std::size_t join(const std::vector<std::size_t>& children) {
    const std::size_t number = tree_.parents.size();
    tree_.parents.push_back(number);
    for (const std::size_t child : children) tree_.parents[child] = number;
    return number;
  }

  /// None, for a switch that adds no node to those of its equals.
  std::optional<std::size_t> add(const ListedSwitch& one, int depth) {
    if (!seen_.insert(one.name).second) return std::nullopt;
    if (depth > most_levels)
      refuse("{}:{}: the tree has more than {} levels; flatten it", file_, one.line, most_levels);
    std::vector<std::size_t> below;
    for (const std::string& name : one.children) {
      if (!by_name_.contains(name))
        refuse("{}:{}: there is no switch \"{}\"; add its line", file_, one.line, name);
      if (const auto child = add(*by_name_[name], depth + 1)) below.push_back(*child);
    }
    const auto own = std::ranges::count_if(
        one.nodes, [&](const std::string& node) { return hosts_.insert(node).second; });
    if (own == 0 && below.empty()) return std::nullopt;
    tree_.leaf_of_host.insert(tree_.leaf_of_host.end(), static_cast<std::size_t>(own),
                              tree_.parents.size());
    return join(below);
  }

  std::vector<ListedSwitch> listed_;
  const std::string& file_;
  std::map<std::string, const ListedSwitch*> by_name_;
  std::set<std::string> seen_;
  std::set<std::string> hosts_;
  SwitchTree tree_;
};

}  // namespace

SwitchTree parse_slurm_topology(std::string_view text, const std::string& file) {
  std::vector<ListedSwitch> listed;
  std::size_t budget = most_listed;
  std::string pending;
  int number = 0;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    ++number;
    pending += trim(line.substr(0, line.find('#')));
    if (pending.ends_with('\\')) {
      pending.pop_back();
      continue;
    }
    ListedSwitch one = located(fmt::format("{}:{}", file, number),
                               [&] { return parse_switch(std::exchange(pending, ""), budget); });
    one.line = number;
    if (!one.name.empty()) listed.push_back(std::move(one));
  }
  return std::move(SlurmTree(std::move(listed), file).tree());
}

}  // namespace hetcast
