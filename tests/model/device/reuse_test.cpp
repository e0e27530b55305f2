#include "model/device/reuse.hpp"

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

/// Bytes to and from the level below a cache of `capacity`, in a cold call.
double moved_below(const LoopKernel& kernel, Bytes capacity) {
  const std::vector<Reuse> profile = reuse_profile(kernel, {Bytes{64}, 4 * kibibyte});
  Bytes moved = profile.back().lines.moved();
  for (const Reuse& reuse : std::span(profile).first(profile.size() - 1))
    moved += reuse.distance.total > capacity ? reuse.lines.moved() : Bytes{};
  return moved.si();
}

double per_element(const std::string& arrays, const std::string& accesses) {
  return moved_below(loops_from(arrays, "loops: [{index: i, to: 1e6}], " + accesses),
                     32 * kibibyte) /
         1e6;
}

LoopKernel five_point(int rows, int cols) {
  return loops_from(
      fmt::format("u: {{shape: [{0}, {1}]}}, v: {{shape: [{0}, {1}]}}", rows, cols),
      fmt::format("loops: [{{index: i, from: 1, to: {}}}, {{index: j, from: 1, to: {}}}], "
                  "reads: 'u[i][j], u[i-1][j], u[i+1][j], u[i][j-1], u[i][j+1]', writes: 'v[i][j]'",
                  rows - 1, cols - 1));
}

TEST_CASE("stores allocate: copy, triad and update move 24, 32 and 16 bytes") {
  CHECK(per_element("a: {shape: 1e6}, b: {shape: 1e6}", "reads: 'b[i]', writes: 'a[i]'") ==
        near(24));
  CHECK(per_element("a: {shape: 1e6}, b: {shape: 1e6}, c: {shape: 1e6}",
                    "reads: 'b[i], c[i]', writes: 'a[i]'") == near(32));
  CHECK(per_element("a: {shape: 1e6}", "updates: 'a[i]'") == near(16));
}

TEST_CASE("strides pay for whole lines") {
  CHECK(per_element("a: {shape: 2e6}", "reads: 'a[2*i]'") == near(16));
  CHECK(per_element("a: {shape: 1e8}", "reads: 'a[100*i]'") == near(64));
  CHECK(per_element("a: {shape: [1e6, 3]}", "reads: 'a[i][0], a[i][2]'") == near(24));
}

TEST_CASE("a five-point stencil rereads rows only when three of them overflow the cache") {
  // Short rows: u once and v twice, over all 20 columns. Long rows: u three times.
  CHECK(moved_below(five_point(200000, 20), 32 * kibibyte) / (200000.0 * 20) == near(24, 0.01));
  CHECK(moved_below(five_point(20, 200000), 32 * kibibyte) / (200000.0 * 18) == near(40, 0.01));
  // 4 rows of 1.6 MB fit in 8 MiB: 20 rows of u, and 18 of v twice.
  CHECK(moved_below(five_point(20, 200000), 8 * mebibyte) == near((20 + 2 * 18) * 1.6e6, 0.01));
  CHECK(moved_below(five_point(3, 3), 32 * kibibyte) <= 4 * 64);
}

TEST_CASE("a matrix-vector product rereads x once it overflows") {
  const LoopKernel kernel =
      loops_from("a: {shape: [1000, 8000]}, x: {shape: 8000}",
                 "loops: [{index: i, to: 1000}, {index: j, to: 8000}], reads: 'a[i][j], x[j]'");
  CHECK(moved_below(kernel, mebibyte) == near(8 * 8e6 + 64e3));
  CHECK(moved_below(kernel, 32 * kibibyte) == near(16 * 8e6));
}

TEST_CASE("a column walk keeps its lines only if they fit, which a power-of-two pitch prevents") {
  const auto walk = [](int pitch) {
    const LoopKernel kernel =
        loops_from(fmt::format("a: {{shape: [200, {}]}}", pitch),
                   "loops: [{index: j, to: 1024}, {index: i, to: 200}], reads: 'a[i][j]'");
    return moved_below(kernel, 32 * kibibyte) / (200 * 1024);
  };
  CHECK(walk(1032) == near(8, 0.01));
  CHECK(walk(1024) == near(64, 0.01));
}

TEST_CASE("sibling loops share a row") {
  const LoopKernel kernel =
      loops_from("a: {shape: [1000, 1000]}",
                 "loops: [{index: i, to: 1000}], inner: [{loops: [{index: j, to: 1000}], reads: "
                 "'a[i][j]'}, {loops: [{index: j, to: 1000}], reads: 'a[i][j]'}]");
  CHECK(moved_below(kernel, 32 * kibibyte) == near(8e6));
  CHECK(moved_below(kernel, 4 * kibibyte) == near(16e6));
}

}  // namespace
}  // namespace hetcast::test
