#include "calibrate/sampler.hpp"

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

/// A sampler on a scripted clock, whose one probe takes `cost(call)` for each repeat.
struct Script {
  Seconds now;
  int calls = 0;
  Sampler sampler{{.least_rounds = 5, .enough_rounds = 9, .time_limit = Seconds{0.1}},
                  [this] { return now; }};

  Measurement run(const std::function<Timing(int)>& cost) {
    const Sampler::Id id = sampler.add(
        [&](std::size_t repeats) {
          Timing timing = cost(calls++);
          timing.time *= static_cast<double>(repeats);
          for (Seconds& thread : timing.threads) thread *= static_cast<double>(repeats);
          now += timing.time;
          return timing;
        },
        10);
    sampler.run([](double /*share*/) {});
    return sampler.result(id);
  }
};

TEST_CASE("a steady probe is batched, and stops as soon as it may") {
  Script script;
  const Measurement result = script.run([](int /*call*/) { return Timing{nanosecond}; });
  CHECK(result.time.si() == near(1e-10));
  CHECK(result.provenance.samples == 9);
  CHECK(result.provenance.origin == Origin::measured);
  CHECK(script.now > 9 * 0.2 * millisecond);
  CHECK_FALSE(script.sampler.busy());
}

TEST_CASE("an unsteady probe runs to the time limit, and records its spread") {
  Script script;
  const Measurement result =
      script.run([](int call) { return Timing{(1 + call % 3) * millisecond}; });
  CHECK(script.now.si() == near(0.1, 0.05));
  CHECK(result.time.si() == near(1e-4));
  CHECK(result.provenance.spread > 0.3);
}

TEST_CASE("disturbed samples are set aside, and many of them make the host busy") {
  Script script;
  const Measurement result = script.run([](int call) {
    return call % 2 == 0 ? Timing{millisecond} : Timing{0.3 * millisecond, true};
  });
  CHECK(result.time.si() == near(1e-4));
  CHECK(script.sampler.busy());
}

TEST_CASE("independent threads are judged one by one, and the slowest counts") {
  // A neighbour takes turns on two cores of 1 and 1.2 ms, so no sample is free of it.
  Script script;
  const Measurement result = script.run([](int call) {
    const std::vector threads{(call % 2 == 0 ? 2 : 1) * millisecond,
                              (call % 2 == 0 ? 1.2 : 2) * millisecond};
    return Timing{2 * millisecond, false, threads};
  });
  CHECK(result.time.si() == near(1.2e-4));
}

TEST_CASE("a host that keeps slowing down is busy") {
  Script script;
  script.run([](int call) { return Timing{(1 + call / 20.0) * millisecond}; });
  CHECK(script.sampler.busy());
}

TEST_CASE("a probe whose time does not grow with its work fails") {
  Script script;
  CHECK_THROWS_AS(script.run([](int /*call*/) { return Timing{}; }), EnvironmentError);
}

}  // namespace
}  // namespace hetcast::test
