#include "model/workload/workload.hpp"

namespace hetcast {
namespace {

template <class Span, class Action>
Span steps_in(Action& action) {
  if (auto* sequence = std::get_if<SequenceStep>(&action)) return sequence->steps;
  if (auto* overlap = std::get_if<OverlapStep>(&action)) return overlap->branches;
  if (auto* pipeline = std::get_if<PipelineStep>(&action)) return pipeline->stages;
  if (auto* repeat = std::get_if<RepeatStep>(&action)) return repeat->steps;
  return {};
}

}  // namespace

std::span<Step> Step::inner() { return steps_in<std::span<Step>>(action); }

std::span<const Step> Step::inner() const { return steps_in<std::span<const Step>>(action); }

}  // namespace hetcast
