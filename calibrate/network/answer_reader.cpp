#include "calibrate/network/answer_reader.hpp"

#include "calibrate/network/protocol.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {

bool MpiAnswerReader::read(std::string_view line) {
  const std::size_t mark = line.find(mpi_answer_mark);
  if (mark == std::string_view::npos) return false;
  const std::string_view text = trim(line.substr(mark + mpi_answer_mark.size()));
  const auto words = split(text, ' ');
  if (words.size() < 6 || words[0] != std::to_string(text.size() - words[0].size() - 1))
    return true;
  const double number = plain_number(words[1]).value_or(-1);
  lost_a_line = lost_a_line || number > static_cast<double>(lines);
  if (number != static_cast<double>(lines)) return true;
  ++lines;
  const Point point{plain_number(words[3]).value_or(0), plain_number(words[4]).value_or(-1)};
  if (words[2] == "progress") progress(point.y);
  answer[std::string(words[5].begin(), text.end())][std::string(words[2])].push_back(point);
  return true;
}

}  // namespace hetcast
