#include "model/correction.hpp"

#include <cmath>

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

/// A launch of 1 s, and then 4 s in memory.
Estimate launch_and_stream() {
  Demand demand;
  const Provenance exact{Origin::measured, 0};
  demand.add(Resource::launch, Seconds{1}, exact);
  demand.add(Resource::memory, Seconds{4}, exact);
  return demand.sum(0.1);
}

TEST_CASE("a kernel's work and its start have a factor each") {
  Correction correction{.work = {2, 0.25}, .start = {3, std::nullopt}};
  correction.limits[Resource::memory] = true;
  Notes notes;
  const Estimate estimate = corrected(launch_and_stream(), correction, &notes);
  CHECK(estimate.time.si() == near(2 * 4 + 3 * 1));
  CHECK(estimate.busy[Resource::launch].si() == near(3));
  CHECK(estimate.deviation.si() == near(0.25 * 8 + 0.1 * 3));
  CHECK(notes.empty());
}

TEST_CASE("under a bottleneck that no run had, the interval reaches the time without factors") {
  Correction correction{.work = {2, 0}, .start = {2, 0}};
  correction.limits[Resource::l2] = true;
  Notes notes;
  const Estimate estimate = corrected(launch_and_stream(), correction, &notes);
  CHECK(estimate.time.si() == near(10));
  CHECK(estimate.deviation.si() == near(10 * std::log(2.0) / 1.645));
  CHECK(has(notes.at(0), "memory bandwidth"));
}

}  // namespace
}  // namespace hetcast::test
