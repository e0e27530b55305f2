#include "formats/machine_keys.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

class KeyCollector : public Fields {
 public:
  std::vector<MachineKey> keys;

  template <class T>
  void collect(std::string_view root, std::size_t position, T& object) {
    path_ = {{std::string(root)}, {std::to_string(position), true}};
    describe(*this, object);
  }

  void text(std::string_view /*key*/, std::string& /*value*/) override {}
  void flag(std::string_view /*key*/, bool& /*value*/) override {}
  void count(std::string_view key, int& value, int /*least*/, int /*most*/) override {
    add(key).count = &value;
  }
  void figure(std::string_view key, Figure& value, Measure measure) override {
    add(key, measure).figure = &value;
  }
  void series(std::string_view key, Series& value, Dimension /*x*/, Measure y) override {
    add(key, y).series = &value;
  }
  void section(std::string_view key, const Body& body) override { below({std::string(key)}, body); }
  void sequence(std::string_view key, std::size_t size, const Resize& /*resize*/,
                const Item& item) override {
    below({std::string(key), key != "numa"}, [&] {
      for (std::size_t i = 0; i < size; ++i) {
        last_ = i + 1 == size;
        below({std::to_string(i), true}, [&] { item(i); });
      }
    });
  }

 private:
  void below(MachineKey::Part part, const Body& body) {
    path_.push_back(std::move(part));
    body();
    path_.pop_back();
  }

  MachineKey& add(std::string_view key, Measure measure = {Dimension::number}) {
    keys.push_back({.path = path_, .measure = measure, .last = last_});
    keys.back().path.push_back({std::string(key)});
    return keys.back();
  }

  std::vector<MachineKey::Part> path_;
  bool last_ = false;
};

bool under(const MachineKey& key, std::initializer_list<std::string_view> prefixes) {
  const std::string name = key.name();
  return std::ranges::any_of(prefixes,
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// Whether `other` scales with `key`, which belongs to the same device.
bool follows(const MachineKey& other, const MachineKey& key, bool whole_group) {
  const std::string name = key.name();
  if (whole_group) return under(other, {std::string_view(name).substr(0, name.rfind('.') + 1)});
  if (name == key.path[0].name + ".bandwidth" &&
      other.name() == key.path[0].name + ".reverse_bandwidth")
    return true;
  if (name == key.path[0].name + ".bandwidth" && other.name() == key.path[0].name + ".all_ranks")
    return key.path[2].name == "regimes" && key.last;
  // The power limit follows too, so that the same share of the new peak is sustained.
  if (name == "gpu.clock" || name == "gpu.sm.count")
    return under(other, {"gpu.peak.", "gpu.tensor.", "gpu.power.limit"});
  return name == "cpu.clock" &&
         under(other, {"cpu.f64.", "cpu.f32.", "cpu.loads", "cpu.integer_loads", "cpu.stores",
                       "cpu.unaligned_", "cpu.branch_miss", "cpu.l1.bandwidth.",
                       "cpu.l2.bandwidth.", "cpu.blas.f"});
}

bool same_device(const MachineKey& a, const MachineKey& b) {
  const std::size_t shared =
      a.path.size() > 4 && b.path.size() > 4 && a.path[2].optional && b.path[2].optional ? 4 : 2;
  return std::ranges::equal(std::span(a.path).first(shared), std::span(b.path).first(shared), {},
                            &MachineKey::Part::name, &MachineKey::Part::name);
}

/// Returns the new value over the old. A curve keeps its shape, and ends at the new value.
double assign(const MachineKey& key, std::string_view text) {
  if (key.count != nullptr) {
    if (key.name() != "gpu.sm.count")
      refuse(
          "other figures depend on it, so it cannot be set alone; describe the hardware in a "
          "machine file");
    const double before = *key.count;
    *key.count = parse_count(text, 1, 65536);
    return *key.count / before;
  }
  const double value = parse_measure(text, key.measure);
  *key.provenance() = from(Origin::datasheet);
  if (key.series != nullptr && (key.series->points.empty() || key.series->points.back().y == 0))
    key.series->points = {{1, value}};
  const double before = key.value();
  if (key.figure != nullptr) key.figure->si = value;
  const double factor = before > 0 ? value / before : 1;
  if (key.series != nullptr) key.scale(factor);
  return factor;
}

[[noreturn]] void refuse_key(std::string_view name, const std::vector<MachineKey>& keys) {
  std::vector<std::string> names;
  for (const MachineKey& key : keys) {
    std::string known = key.name();
    if (known.ends_with(".bandwidth.load")) known.erase(known.rfind('.'));
    if (!std::ranges::contains(names, known)) names.push_back(std::move(known));
  }
  const auto has = [&](std::string_view root) {
    return std::ranges::any_of(names, [&](const std::string& n) { return n.starts_with(root); });
  };
  if (name.starts_with("gpu.") && !has("gpu."))
    refuse("the machine has no GPU; add one with --gpu NAME");
  if (name.starts_with("network.") && !has("network."))
    refuse("the machine has no network; add one with --network NAME");
  refuse("unknown key \"{}\"; {} (\"hetcast show --keys\" lists them)", name,
         suggestion(name, names));
}

}  // namespace

std::string MachineKey::name() const {
  std::string result;
  for (const Part& part : path) {
    if (!part.optional) result += (result.empty() ? "" : ".") + part.name;
  }
  return result;
}

std::string MachineKey::full_name() const {
  std::vector<std::string> names(path.size());
  std::ranges::transform(path, names.begin(), &Part::name);
  return join(names, ".");
}

void MachineKey::scale(double factor) const {
  if (figure != nullptr) figure->si *= factor;
  if (series == nullptr) return;
  for (Point& point : series->points) point.y *= factor;
}

bool MachineKey::matches(std::string_view key) const {
  const std::vector<std::string_view> wanted = split(key, '.');
  std::size_t next = 0;
  for (const Part& part : path) {
    if (next < wanted.size() && same_ignoring_case(part.name, wanted[next])) {
      ++next;
    } else if (!part.optional) {
      return false;
    }
  }
  return next == wanted.size();
}

std::vector<MachineKey> machine_keys(Machine& machine) {
  KeyCollector collector;
  std::size_t gpus = 0;
  for (std::size_t type = 0; type < machine.nodes.size(); ++type) {
    NodeType& node = machine.nodes[type];
    collector.collect("cpu", type, node.cpu);
    for (Gpu& gpu : node.gpus) collector.collect("gpu", gpus++, gpu);
    for (std::size_t i = 0; i < node.links.size(); ++i)
      collector.collect(name_of(node.links[i].kind), i, node.links[i]);
    if (!node.gpus.empty()) {
      collector.collect("copies", type, node.copies);
      collector.collect("nccl", type, node.nccl);
    }
    collector.collect("shared_memory", type, node.shared_memory);
  }
  if (machine.network) collector.collect("network", 0, *machine.network);
  return std::move(collector.keys);
}

std::vector<MachineKey> link_cost_keys(NodeType& node) {
  KeyCollector collector;
  collector.collect("copies", 0, node.copies);
  collector.collect("nccl", 0, node.nccl);
  return std::move(collector.keys);
}

MachineSetting::MachineSetting(Machine& machine, const std::string& name) {
  const std::vector<MachineKey> keys = machine_keys(machine);
  for (const MachineKey& key : keys) {
    // A level's bandwidth is set by its load rate, and the other mixes follow.
    const bool whole_group = key.matches(name + ".load");
    if (!whole_group && !key.matches(name)) continue;
    keys_.push_back({key, {}});
    std::ranges::copy_if(
        keys, std::back_inserter(keys_.back().second), [&](const MachineKey& other) {
          return &other != &key && same_device(key, other) && follows(other, key, whole_group);
        });
  }
  if (keys_.empty()) refuse_key(name, keys);
  const std::vector<std::string_view> parts = split(name, '.');
  if (parts.size() < 2 || !same_ignoring_case(parts[0], "gpu") || !plain_number(parts[1])) return;
  for (NodeType& node : machine.nodes) {
    for (std::size_t number = 0; Gpu & gpu : node.gpus) gpu.variant = number++;
  }
}

void MachineSetting::set(std::string_view value) const {
  for (const auto& [key, followers] : keys_) {
    const double factor = assign(key, value);
    for (const MachineKey& other : followers)
      other.scale(other.measure.dimension == Dimension::seconds ? 1 / factor : factor);
  }
}

void apply_setting(Machine& machine, std::string_view setting) {
  located(fmt::format("--set {}", setting), [&] {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos)
      refuse("write key=value, such as gpu.memory.bandwidth=3TB/s");
    MachineSetting(machine, std::string(trim(setting.substr(0, equals))))
        .set(setting.substr(equals + 1));
  });
}

}  // namespace hetcast
