#include "model/workload/binding.hpp"

#include "model/workload/sampling.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

double iterations(const std::string& loops) {
  const LoopKernel kernel = loops_from("", "loops: [" + loops + "], operations: {add: 1}");
  return executions(kernel, kernel.statements.at(0));
}

TEST_CASE("triangular and clipped nests have exact counts") {
  CHECK(iterations("{index: i, to: 1000}, {index: j, to: i}") == near(1000 * 999 / 2.0, 1e-12));
  CHECK(iterations("{index: t, to: 250, step: 32}, {index: i, from: t, to: 'min(t + 32, 250)'}") ==
        250);
  CHECK(iterations(
            "{index: t, to: 100003, step: 32}, {index: i, from: t, to: 'min(t + 32, 100003)'}") ==
        near(100003, 1e-12));
  CHECK(iterations(
            "{index: k, to: 3000}, {index: i, from: k, to: 3000}, {index: j, from: k, to: 3000}") ==
        near(3000.0 * 3001 * 6001 / 6, 1e-4));
}

TEST_CASE("subscripts become offsets and strides, in any spelling") {
  for (const std::string element : {"a[(i + 1) * 100 + 2 * j - 3]", "a[97 - (-j * 2) + 1e+2 * i]",
                                    "a[(200 * i + 4 * j + 194) / 2]"}) {
    const Access access =
        loops_from("a: {shape: 1e4}",
                   "loops: [{index: i, to: 9}, {index: j, to: 9}], reads: '" + element + "'")
            .statements[0]
            .accesses[0];
    CHECK(access.offset == 97 * 8);
    CHECK(access.strides == std::vector<double>{800, 16});
  }
}

TEST_CASE("a tile's index moves the accesses inside it") {
  const LoopKernel kernel = loops_from(
      "a: {shape: 256}",
      "loops: [{index: t, to: 256, step: 32}, {index: i, from: t, to: t + 32}], reads: 'a[i]'");
  CHECK(kernel.statements[0].accesses[0].strides == std::vector<double>{256, 8});
}

TEST_CASE("a lookup reads its index array and gathers") {
  const std::vector<Access> accesses = loops_from("x: {shape: 500}, col: {shape: 9, type: i32}",
                                                  "loops: [{index: j, to: 9}], reads: 'x[col[j]]'")
                                           .statements[0]
                                           .accesses;
  REQUIRE(accesses.size() == 2);
  CHECK(accesses[0].strides == std::vector<double>{4});
  CHECK(accesses[1].pattern == Pattern::random);
  CHECK(accesses[1].window.si() == 4000);
}

TEST_CASE("64 samples sum a billion shrinking panels") {
  const std::vector<Sample> samples = sample_indices(1e9, outermost_budget);
  double cubes = 0;
  for (const auto& [index, weight] : samples) cubes += weight * index * index * index;
  CHECK(samples.size() == 64);
  CHECK(cubes == near(1e36 / 4, 1e-6));
}

TEST_CASE("rank grids are as cubic as their factors allow") {
  CHECK(std::vector{grid_extent(64, 3, 0), grid_extent(64, 3, 2)} == std::vector<double>{4, 4});
  CHECK(std::vector{grid_extent(12, 2, 0), grid_extent(12, 2, 1)} == std::vector<double>{4, 3});
  CHECK(std::vector{grid_extent(7, 3, 0), grid_extent(7, 3, 1)} == std::vector<double>{7, 1});
}

}  // namespace
}  // namespace hetcast::test
