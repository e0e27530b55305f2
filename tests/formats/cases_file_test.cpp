#include "formats/cases_file.hpp"

#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

TEST_CASE("a table reads the same however it was saved") {
  for (const char* text : {"workload,row max\ndot,5\n", "Workload;Row Max\r\n\r\ndot; 5\r\n;\r\n",
                           "My runs, May\n\nworkload\trow-max\n# note\n\"dot\"\t5",
                           "sep=|\nWORKLOAD|ROW_MAX\rdot|5\r"}) {
    const CasesFile file = parse_cases(text, "c.csv");
    CHECK(file.columns == std::vector<std::string>{"workload", "row_max"});
    REQUIRE(file.rows.size() == 1);
    CHECK(file.rows[0].cells == std::vector<std::string>{"dot", "5"});
  }
}

TEST_CASE("rows know their lines") {
  CHECK(parse_cases("t\nworkload,x\n\na,\"1\n2\"\nb,3\n", "c").rows.at(1).line == 6);
}

TEST_CASE("a decimal comma is read, unless it could separate thousands") {
  const CasesFile file{.separator = ';'};
  CHECK(file.number("0,125") == "0.125");
  CHECK(file.number("1,5E-05") == "1.5E-05");
  CHECK(file.number("1.000.000") == "1000000");
  CHECK(file.number("1,234.5") == "1234.5");
  CHECK(file.number("1.234,5") == "1234.5");
  for (const std::string cell : {"1,000", "1.000", "1.00.000"})
    CHECK(has(refusal([&] { static_cast<void>(file.number(cell)); }), "thousands"));
}

TEST_CASE("a cut or headless table is refused") {
  const auto refusal_of = [](const char* text) {
    return refusal([&] { static_cast<void>(parse_cases(text, "c.csv")); });
  };
  CHECK(has(refusal_of("workload,n,precision\ndot,10"), "c.csv:2: the file ends inside a row"));
  CHECK(has(refusal_of("workload,n\ndot,\"10"), "c.csv:2: a quote"));
  CHECK(has(refusal_of("dot,10\n"), "no header"));
  CHECK(has(refusal_of("workload,n,N\n"), "twice"));
}

TEST_CASE("users' cells stay text in the output") {
  const CasesFile file = parse_cases("workload,note,offset\ndot,\"=SUM(1,2)\",-5\n", "c");
  CHECK(has(to_csv(file, std::vector<CaseResult>{{.failure = "a \"b\""}}),
            "dot,\"'=SUM(1,2)\",-5,,,,,\"a \"\"b\"\"\"\n"));
}

}  // namespace
}  // namespace hetcast::test
