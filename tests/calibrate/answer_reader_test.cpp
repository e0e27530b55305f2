#include "calibrate/network/answer_reader.hpp"

#include "calibrate/network/protocol.hpp"
#include "model/text.hpp"
#include "tests/support/fixtures.hpp"

namespace hetcast::test {
namespace {

MpiAnswerReader read_output(const std::string& output) {
  MpiAnswerReader reader;
  for (const std::string_view line : split(output, '\n')) reader.read(line);
  return reader;
}

TEST_CASE("a launcher's label at any place in a line changes no figure") {
  const std::string put = mpi_answer_line(0, "node 7", "put", 1024, 1.25e-8);
  const std::string rest = put + put + mpi_answer_line(1, "all", "end", 0, 0);
  for (const char* label : {"[1,0]<stdout>:", "0: ", "0", "\n"}) {
    for (std::size_t place = 0; place <= put.size(); ++place) {
      CAPTURE(label);
      CAPTURE(place);
      const MpiAnswerReader reader = read_output(std::string(put).insert(place, label) + rest);
      CHECK_FALSE(reader.lost_a_line);
      REQUIRE(reader.answer.size() == 2);
      const std::vector<Point>& points = reader.answer.at("node 7").at("put");
      REQUIRE(points.size() == 1);
      CHECK(points[0].x == 1024);
      CHECK(points[0].y == 1.25e-8);
    }
  }
}

TEST_CASE("a line that never comes whole is missed") {
  std::string put = mpi_answer_line(0, "network", "put", 1024, 1.25e-8);
  put.insert(put.find("e-08"), "[1,0]<stdout>:");
  const MpiAnswerReader reader = read_output(put + mpi_answer_line(1, "all", "end", 0, 0));
  CHECK(reader.lost_a_line);
  CHECK(reader.answer.empty());
}

}  // namespace
}  // namespace hetcast::test
