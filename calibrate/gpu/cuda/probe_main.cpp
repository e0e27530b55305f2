// Answers three tasks: "find" the GPUs, "survey" them and their host links, and time "peers".

#include "calibrate/gpu/cuda/cuda_system.hpp"
#include "calibrate/gpu/cuda/runtime.hpp"
#include "calibrate/gpu/device_survey.hpp"
#include "calibrate/gpu/link_survey.hpp"
#include "calibrate/helper_protocol.hpp"
#include "formats/field_writer.hpp"
#include "formats/gpu_file.hpp"
#include "model/quantity_text.hpp"

namespace hetcast {
namespace {

void find(Node& answer) {
  const std::string reason = why_no_gpu();
  answer.set("absent", Node::of(reason));
  answer.set("gpus", Node::of(std::to_string(reason.empty() ? gpu_count() : 0)));
}

void survey(Keys& keys, Node& answer) {
  const GpuEffort effort = gpu_effort(keys.flag("quick"));
  const std::unique_ptr<GpuSystem> system = open_cuda_system();
  Node gpus{.kind = Node::Kind::list};
  for (const GpuProperties& device : system->gpus()) {
    const std::size_t position = gpus.children.size();
    Gpu gpu = architecture_defaults(architecture_for(device.capability), Constants::fitted);
    survey_device(*system, position, gpu, effort, monotonic_time,
                  progress_on_stderr(fmt::format("calibrating gpu{}", position)));
    gpus.children.push_back(write_fields(gpu));
  }
  answer.set("gpus", std::move(gpus));
  answer.set("transfers",
             write_fields(survey_host_links(*system, effort.links, monotonic_time,
                                            progress_on_stderr("calibrating the GPU links"))));
}

void peers(Keys& keys, Node& answer) {
  std::vector<GpuPair> pairs;
  for (const Node* pair : keys.required("pairs").items()) {
    const auto end = [&](std::size_t i) {
      return static_cast<std::size_t>(parse_count(pair->children.at(i).text(), 0));
    };
    pairs.push_back({end(0), end(1)});
  }
  answer.set("transfers", write_fields(Transfers{time_peers(*open_cuda_system(), pairs,
                                                            keys.flag("direct"), monotonic_time)}));
}

void handle(const Node& request, Node& answer) {
  Keys keys(request);
  const std::string task = keys.text("task");
  if (task == "find") find(answer);
  if (task == "survey") survey(keys, answer);
  if (task == "peers") peers(keys, answer);
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  return hetcast::serve({arguments, static_cast<std::size_t>(count)}, hetcast::handle);
}
