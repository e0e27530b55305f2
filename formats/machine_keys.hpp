#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/fields.hpp"

namespace hetcast {

/// A value of a machine under its dotted key, such as gpu.memory.bandwidth.
struct MachineKey {
  struct Part {
    std::string name;
    /// A list's name and position can be left out, which addresses all its items.
    bool optional = false;
  };

  std::vector<Part> path;
  Measure measure{Dimension::number};
  /// Exactly one of these is set.
  Figure* figure = nullptr;
  Series* series = nullptr;
  int* count = nullptr;
  /// It belongs to the last item of its list.
  bool last = false;

  /// The shortest form.
  [[nodiscard]] std::string name() const;
  /// With every list position, so that it addresses this value alone.
  [[nodiscard]] std::string full_name() const;
  [[nodiscard]] bool matches(std::string_view key) const;
  void scale(double factor) const;
  /// Of a figure, or of a curve's last point.
  [[nodiscard]] double value() const {
    return figure != nullptr ? figure->si : series->points.back().y;
  }
  /// Null for a count.
  [[nodiscard]] Provenance* provenance() const {
    return figure != nullptr ? static_cast<Provenance*>(figure) : series;
  }
};

/// The keys point into `machine`.
[[nodiscard]] std::vector<MachineKey> machine_keys(Machine& machine);

/// Those of `copies` and `nccl` alone.
[[nodiscard]] std::vector<MachineKey> link_cost_keys(NodeType& node);

/// The values of a machine that one key names, found once so that they can be set many times.
class MachineSetting {
 public:
  /// Refuses an unknown key.
  MachineSetting(Machine& machine, const std::string& name);

  /// Also scales the figures that follow from these.
  void set(std::string_view value) const;

 private:
  std::vector<std::pair<MachineKey, std::vector<MachineKey>>> keys_;
};

/// Applies "key=value".
void apply_setting(Machine& machine, std::string_view setting);

}  // namespace hetcast
