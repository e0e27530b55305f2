#include "calibrate/cpu/limits.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

namespace fs = std::filesystem;

/// The `position`th word of a file, if it is a positive number: "max" and -1 mean no limit.
std::optional<double> number_in(const fs::path& path, int position = 0) {
  std::ifstream file(path);
  std::string word;
  for (int i = 0; i <= position; ++i) file >> word;
  const auto number = file ? plain_number(word) : std::nullopt;
  return number > 0 ? number : std::nullopt;
}

template <class T>
void tighten(std::optional<T>& limit, T value) {
  limit = std::min(limit.value_or(value), value);
}

void read_group(const fs::path& group, Limits& limits) {
  const auto quota = [&](std::optional<double> time, std::optional<double> period) {
    if (time && period) tighten(limits.cpus, *time / *period);
  };
  quota(number_in(group / "cpu.max"), number_in(group / "cpu.max", 1));
  quota(number_in(group / "cpu.cfs_quota_us"), number_in(group / "cpu.cfs_period_us"));
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (const auto bytes = number_in(group / name)) tighten(limits.memory, Bytes{*bytes});
  }
}

}  // namespace

Limits read_limits(const fs::path& root) {
  Limits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is "id:controllers:path"; v2 has no controllers, and v1 mounts each set by its name.
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3) continue;
    fs::path group = root / "sys/fs/cgroup" / fields[1];
    read_group(group, limits);
    for (const fs::path& part :
         fs::path(line.substr(fields[0].size() + fields[1].size() + 2)).relative_path())
      read_group(group /= part, limits);
  }
  return limits;
}

}  // namespace hetcast
