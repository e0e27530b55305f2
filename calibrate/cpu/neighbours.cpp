#include "calibrate/cpu/neighbours.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <set>
#include <sstream>

namespace hetcast {

Seconds time_at_work(std::istream& stat, const Slots& slots) {
  std::set<std::string> names;
  for (const Slot& slot : slots) names.insert(fmt::format("cpu{}", slot.cpu));
  double ticks = 0;
  for (std::string line; std::getline(stat, line);) {
    // Source: proc_stat(5). The time for users, niced users and the system comes first.
    std::string name;
    double user = 0;
    double nice = 0;
    double system = 0;
    std::istringstream(line) >> name >> user >> nice >> system;
    if (names.contains(name)) ticks += user + nice + system;
  }
  return Seconds{ticks / static_cast<double>(::sysconf(_SC_CLK_TCK))};
}

Seconds time_of_neighbours(const Slots& slots) {
  std::ifstream stat("/proc/stat");
  return time_at_work(stat, slots) - Seconds{static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
}

}  // namespace hetcast
