#include "predict/port.hpp"

#include <algorithm>
#include <cmath>

#include "api/outline.hpp"
#include "formats/workload_file.hpp"

namespace hetcast {
namespace {

/// Adds the speed-up at one more size, if the work fits and is allowed there.
void try_size(std::vector<SizedSpeedup>& ladder, SizedSpeedup sized, const PortQuestion& question) {
  try {
    sized.speedup = speedup_of(question);
    ladder.push_back(std::move(sized));
  } catch (const InputError&) {
    return;
  }
}

std::vector<SizedSpeedup> source_ladder(const Subject& subject, const PortQuestion& question) {
  std::vector<SizedSpeedup> ladder;
  for (Node rung : subject.ladder) {
    SizedSpeedup sized;
    Arguments arguments = question.arguments;
    for (const Node& size : rung["sizes"].children) {
      sized.sizes.emplace_back(size.key, std::stod(size.scalar));
      if (!arguments.empty())
        arguments[parameter_position(question.ported, size.key)] =
            Expression(sized.sizes.back().second);
    }
    try_size(ladder, sized,
             {read_workload(rung["ported"]), read_workload(rung["as_written"]), arguments,
              question.cpu, question.gpu, question.calls});
  }
  return ladder;
}

/// Scales together the counts that size the workload's arrays.
std::vector<SizedSpeedup> parameter_ladder(const PortQuestion& question) {
  const Workload& workload = question.ported;
  const std::vector<double> values = bind_values(
      workload, question.arguments, question.gpu.fabric.nodes, question.gpu.fabric.ranks());
  const std::vector<std::size_t> sizes = size_parameters(workload, values);
  std::vector<SizedSpeedup> ladder;
  for (int rung = -60; rung <= 30 && !sizes.empty(); ++rung) {
    Arguments arguments = question.arguments;
    SizedSpeedup sized;
    for (const std::size_t i : sizes) {
      sized.sizes.emplace_back(workload.parameters[i].name,
                               std::ceil(values[first_parameter_slot + i] * std::exp2(rung / 2.0)));
      arguments[i] = Expression(sized.sizes.back().second);
    }
    try_size(ladder, sized,
             {workload, workload, arguments, question.cpu, question.gpu, question.calls});
  }
  return ladder;
}

void describe_nests(PortAdvice& advice, const Subject& subject) {
  for (PortedNest& nest : advice.nests) {
    if (const auto found = std::ranges::find(subject.nests, nest.name, &PortedNest::name);
        found != subject.nests.end())
      nest = *found;
    for (const Phase& phase : advice.cpu.phases)
      nest.cpu += phase.name == nest.name ? phase.time : Seconds{};
    for (const Phase& phase : advice.gpu.phases) {
      if (phase.name != nest.name) continue;
      nest.gpu += phase.time;
      nest.notes = phase.notes;
    }
  }
  advice.parallel =
      !advice.nests.empty() && std::ranges::max(advice.nests, {}, &PortedNest::cpu).parallel;
}

}  // namespace

PortAdvice port(const PredictRequest& request, double calls) {
  if (calls < 1) refuse("{} calls cannot be weighed; give 1 or more", calls);
  if (!request.code.grid.empty()) refuse("a CUDA kernel is ported already; use predict");
  const auto machine = std::make_shared<Machine>(load_machine(request.target));
  if (machine->nodes.front().gpus.empty())
    refuse("{} has no GPU to port to; add one with --gpu NAME, such as --gpu h100-sxm",
           machine->name);
  const Outline outline(request.workload, request.code);
  PlacementOptions on_gpu = request.target.placement;
  on_gpu.on = Device::gpu;
  const Target gpu = place(machine, on_gpu, outline.workload);
  const Subject subject = outline.subject(request.definitions, gpu, true);
  const Workload ported = subject.read(subject.ported);
  const Workload as_written = subject.read(subject.as_written);
  const Arguments arguments = outline.arguments_from(request.definitions);
  // The same ranks do the same work, with the node's cores among them.
  const Target cpu = place(machine,
                           {.on = Device::cpu,
                            .nodes = gpu.placement.nodes,
                            .ranks = gpu.placement.ranks,
                            .threads = request.target.placement.threads},
                           ported);

  const auto explained = [&](const Workload& workload, const Target& target) {
    return explain_on({workload, arguments, target}, *machine, subject.assumptions);
  };
  PortAdvice advice{
      .cpu = explained(ported, cpu), .gpu = explained(ported, gpu), .nests = nests_of(ported)};
  if (subject.from_source) {
    // Threads can cost more than they gain, and then the code as it is sets the bar.
    Prediction written = explained(as_written, cpu);
    advice.as_written = written.forecast.time;
    if (written.forecast.time < advice.cpu.forecast.time) advice.cpu = std::move(written);
  }
  const PortQuestion question{ported, as_written, arguments, cpu, gpu, calls};
  weigh(advice, question);
  describe_nests(advice, subject);
  advice.ladder =
      subject.from_source ? source_ladder(subject, question) : parameter_ladder(question);
  advice.break_even_sizes = break_even(advice.ladder);
  if (!request.emit_workload.empty()) emit_workload(subject.ported, request.emit_workload);
  return advice;
}

}  // namespace hetcast
