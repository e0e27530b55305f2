#include "calibrate/cpu/calibration.hpp"
#include "calibrate/helper_protocol.hpp"
#include "formats/field_writer.hpp"

namespace hetcast {
namespace {

constexpr SamplingRule quick_rule{
    .least_rounds = 5, .enough_rounds = 15, .time_limit = Seconds{10}};
constexpr SamplingRule full_rule{.shortest_sample = millisecond,
                                 .least_rounds = 11,
                                 .enough_rounds = 45,
                                 .time_limit = Seconds{65}};

void calibrate(const Node& request, Node& answer) {
  if (Keys(request).text("task") == "wiring") return answer.set("xml", Node::of(topology_xml()));
  const Host host;
  const auto [cpu, record] =
      calibrate_cpu(host, Keys(request).flag("quick") ? quick_rule : full_rule,
                    progress_on_stderr("calibrating the CPU"));
  answer.set("cpu", write_fields(cpu));
  answer.set("calibration", write_fields(record));
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)}, hetcast::calibrate);
}
