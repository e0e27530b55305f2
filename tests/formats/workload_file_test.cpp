#include "formats/workload_file.hpp"

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

std::string workload_refusal(const std::string& kernel) {
  return refusal([&] {
    workload_from(kernel_workload("a: {shape: [9, 9]}", "loops: [{index: i, to: 9}], " + kernel));
  });
}

TEST_CASE("a bad kernel is refused with its line, the value and a remedy") {
  CHECK(workload_refusal("reads: 'a[i][0]', operatons: {add: 1}") ==
        R"(workload.yaml:4: unknown key "operatons"; did you mean "operations"?)");
  CHECK(has(workload_refusal("reads: 'b[i]'"), R"("b" is not declared)"));
  CHECK(has(workload_refusal("reads: 'a[i]'"), "give it 2"));
  CHECK(has(workload_refusal("reads: 'a[i * i][0]'"), R"("i * i" is not linear)"));
  CHECK(has(workload_refusal("reads: 'a[i][m]'"), R"(unknown name "m")"));
  CHECK(has(workload_refusal("reads: 'a[i][0'"), "brackets"));
  CHECK(has(workload_refusal("operations: {add: 1}"), R"(no kernel uses the array "a")"));
}

TEST_CASE("a default shows its parameter's kind") {
  const Workload workload = workload_from(
      "{format: 1, workload: w, parameters: {a: 1e6, b: 0.5, c: 4 MiB, d: 2 us, e: true, f: f32, "
      "g: 2 * a}, steps: [{kernel: k, time: d}]}");
  using enum ParameterKind;
  CHECK(std::ranges::equal(workload.parameters,
                           std::vector{count, number, bytes, time, flag, precision, count}, {},
                           &WorkloadParameter::kind));
}

TEST_CASE("global sizes that nothing divides, and an assignment, are refused") {
  const std::string start =
      "{format: 1, workload: w, parameters: {n: 4}, steps: [{kernel: k, flops: n}], ";
  CHECK(has(refusal([&] { workload_from(start + "sizes: global}"); }), "no formula divides"));
  CHECK(has(refusal([&] { workload_from(start + "require: {that: n = 4, otherwise: x}}"); }),
            "compare with =="));
}

}  // namespace
}  // namespace hetcast::test
