#include "calibrate/cpu/kernels/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "calibrate/cpu/kernels/irregular.hpp"
#include "calibrate/cpu/pages.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

TEST_CASE("each chain does as many operations as it claims") {
  for (const ArithmeticKernels& width : arithmetic_kernels()) {
    const ChainKernel add = width.f64[Operation::add].latency;
    CHECK(add.run(1000) == near(1.3 + 1000 * add.per_step * 1.7));
    const ChainKernel integer = width.f32[Operation::integer].latency;
    CHECK(integer.run(1000) == 1 + 1000 * integer.per_step);
  }
}

TEST_CASE("each chain settles on the fixed point of its function") {
  for (const ArithmeticKernels& width : arithmetic_kernels()) {
    for (const auto* kernels : {&width.f64, &width.f32}) {
      const auto settled = [&](Operation operation) {
        return (*kernels)[operation].throughput.run(5000);
      };
      CHECK(settled(Operation::fma) == near(0.3 / 0.7, 1e-5));
      CHECK(settled(Operation::divide) == near(1.3, 1e-2));
      CHECK(std::sqrt(settled(Operation::sqrt)) + 1.7 == near(settled(Operation::sqrt), 1e-5));
      CHECK(std::exp(settled(Operation::exp)) - 1.7 == near(settled(Operation::exp), 1e-5));
      CHECK(std::log(settled(Operation::log)) + 1.7 == near(settled(Operation::log), 1e-5));
      CHECK(std::sin(settled(Operation::sin)) + 1.7 == near(settled(Operation::sin), 1e-5));
    }
  }
}

TEST_CASE("each stream writes all of its array and nothing else") {
  const Pages pages(16 * kibibyte);
  const std::span<double> data = pages.as<double>();
  for (const StreamKernels& width : stream_kernels()) {
    for (const Mix mix : all<Mix>()) {
      std::ranges::fill(data, 7);
      std::ranges::fill(data.last(512), 1);
      width.by_mix[mix]({data.data(), data.last(512).data(), data.last(512).data(), 512}, 1);
      CHECK(std::ranges::count(data, 1) == (mix == Mix::load ? 512 : 1024));
    }
  }
}

TEST_CASE("the chase is one cycle through every node, in no order") {
  std::vector<void*> words(16000);
  link_cycle(words, 16, 5);
  std::set<void*> seen;
  int in_order = 0;
  for (auto* node = static_cast<void*>(words.data()); seen.insert(node).second;
       node = chase(node, 1))
    in_order +=
        static_cast<int>(static_cast<void**>(chase(node, 1)) == static_cast<void**>(node) + 16);
  CHECK(seen.size() == 1000);
  CHECK(in_order < 10);
}

}  // namespace
}  // namespace hetcast::test
