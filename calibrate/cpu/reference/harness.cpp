#include "calibrate/cpu/reference/harness.hpp"

#include "calibrate/cpu/team.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {

void time_references(const Node& request, Node& answer, ReferenceMaker make) {
  const Host host;
  answer_cases(request, answer, [&](const RunCase& one, Seconds duration) {
    const Team team(host, host.topology().slots(one.threads));
    team.run([](std::size_t /*thread*/) {});
    return time_reference(
        make(one), [&](const auto& calls) { return team.time_from_outside(calls); }, duration);
  });
  answer.set("device", Node::of(host.topology().name));
  answer.set("cores", Node::of(std::to_string(host.topology().cores())));
  const std::vector<CacheShape>& caches = host.topology().groups.front().caches;
  if (caches.size() > 1) answer.set("l2", Node::of(to_text(caches[1].size)));
}

}  // namespace hetcast
