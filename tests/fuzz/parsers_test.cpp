#include "tests/fuzz/parsers.hpp"

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

TEST_CASE("a text that is cut anywhere is read or refused, and the whole of it is read") {
  for (const auto& [parser, text] : std::initializer_list<std::pair<Parser, std::string_view>>{
           {Parser::quantity, "1KiB:1MiB:x4"},
           {Parser::matrix, "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 3\n"},
           {Parser::topology, "fat-tree:k=4,levels=3,taper=2"},
           {Parser::cases, "workload;note\r\ndot;\"a \"\"b\"\"\r\nc\"\r\n"},
           {Parser::workload,
            "{format: 1, workload: w, steps: [{kernel: k, flops: ranks^2, bytes: 8}]}"}}) {
    for (std::size_t size = 1; size < text.size(); ++size)
      CHECK_NOTHROW(refusal([&] { exercise(parser, text.substr(0, size)); }));
    CHECK(refusal([&] { exercise(parser, text); }) == "not refused");
  }
}

TEST_CASE("what fuzzing found is read or refused") {
  for (const auto& [parser, text] : std::initializer_list<std::pair<Parser, std::string_view>>{
           // An even length runs on the CPU, and an odd one on a lone GPU in each node.
           {Parser::workload,
            "{format: 1, workload: w, steps: [{collective: allreduce, bytes: 0}]}"},
           {Parser::workload,
            "{format: 1, workload: w, steps: [{collective: allreduce, bytes: 0}]} "}}) {
    CHECK_NOTHROW(refusal([&] { exercise(parser, text); }));
  }
}

}  // namespace
}  // namespace hetcast::test
