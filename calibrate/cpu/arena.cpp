#include "calibrate/cpu/arena.hpp"

#include <algorithm>

namespace hetcast {

Arena::Arena(const Host& host, Bytes per_domain) {
  for (std::size_t number = 0; number < host.topology().domains; ++number) {
    const std::span<double> block = blocks_.emplace_back(per_domain).as<double>();
    const Slots local = host.topology().slots_in(number);
    Team(host, local).run([&](std::size_t thread) {
      const auto edge = [&](std::size_t part) {
        return block.data() + block.size() * part / local.size();
      };
      std::fill(edge(thread), edge(thread + 1), 1.0);
    });
  }
}

std::vector<std::span<double>> Arena::shares(const Slots& slots,
                                             std::optional<std::size_t> at) const {
  constexpr std::size_t page = 512;
  std::vector<std::size_t> users(blocks_.size());
  for (const Slot& slot : slots) ++users[at.value_or(slot.domain)];
  // Equal for all, so that no thread ends early.
  const std::size_t length = domain(0).size() / std::ranges::max(users) / page * page;
  std::vector<std::span<double>> parts;
  for (const Slot& slot : slots) {
    const std::size_t block = at.value_or(slot.domain);
    parts.push_back(domain(block).subspan(--users[block] * length, length));
  }
  return parts;
}

}  // namespace hetcast
