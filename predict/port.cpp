#include "predict/port.hpp"

#include <algorithm>
#include <cmath>

namespace hetcast {
namespace {

/// A port must be this much faster to repay its effort.
constexpr double worthwhile = 1.2;
/// Finding the order costs the square of this many predictions.
constexpr std::size_t most_ordered = 40;

void collect_kernels(std::span<Step> steps,
                     std::vector<std::pair<std::string, KernelStep*>>& kernels) {
  for (Step& step : steps) {
    if (auto* kernel = std::get_if<KernelStep>(&step.action))
      kernels.emplace_back(step.name, kernel);
    collect_kernels(step.inner(), kernels);
  }
}

std::vector<std::pair<std::string, KernelStep*>> portable_kernels(Workload& workload) {
  std::vector<std::pair<std::string, KernelStep*>> kernels;
  collect_kernels(workload.steps, kernels);
  std::erase_if(kernels, [](const auto& kernel) { return kernel.second->host_only; });
  return kernels;
}

Seconds gpu_total(const Workload& workload, const PortQuestion& question) {
  const Evaluation run = evaluate({workload, question.arguments, question.gpu});
  return question.calls * run.run.time + run.transfers;
}

/// Greedily: each time, the kernel that leaves the shortest run, with the copies that the rest
/// force.
std::vector<std::pair<std::string, double>> port_order(const PortQuestion& question,
                                                       Seconds cpu_total) {
  Workload workload = question.ported;
  auto left = portable_kernels(workload);
  std::vector<std::pair<std::string, double>> order;
  if (left.size() < 2 || left.size() > most_ordered) return order;
  for (const auto& [name, kernel] : left) kernel->host_only = true;
  while (!left.empty()) {
    std::vector<Seconds> totals;
    for (const auto& [name, kernel] : left) {
      kernel->host_only = false;
      totals.push_back(gpu_total(workload, question));
      kernel->host_only = true;
    }
    const auto best = left.begin() + (std::ranges::min_element(totals) - totals.begin());
    best->second->host_only = false;
    order.emplace_back(best->first, cpu_total / std::ranges::min(totals));
    left.erase(best);
  }
  return order;
}

std::optional<Workload> in_f32(const PortQuestion& question) {
  Workload workload = question.ported;
  const std::vector<double> values = bind_values(
      workload, question.arguments, question.gpu.fabric.nodes, question.gpu.fabric.ranks());
  bool changed = false;
  for (const auto& [name, kernel] : portable_kernels(workload)) {
    if (static_cast<Precision>(kernel->precision(values)) != Precision::f64) continue;
    kernel->precision = Expression(static_cast<double>(Precision::f32));
    changed = true;
  }
  for (Array& array : workload.arrays) {
    if (!array.integer && array.element_bytes(values) == 8) array.element_bytes = Expression(4);
  }
  return changed ? std::optional(std::move(workload)) : std::nullopt;
}

}  // namespace

double speedup_of(const PortQuestion& question) {
  const auto on_cpu = [&](const Workload& workload) {
    return evaluate({workload, question.arguments, question.cpu}).run.time;
  };
  return question.calls * std::min(on_cpu(question.ported), on_cpu(question.as_written)) /
         gpu_total(question.ported, question);
}

void weigh(PortAdvice& advice, const PortQuestion& question) {
  const Forecast& cpu = advice.cpu.forecast;
  const Forecast& gpu = advice.gpu.forecast;
  advice.calls = question.calls;
  advice.transfers = advice.gpu.with_transfers - gpu.time;
  const auto [speedup, low, high] = advice.speedup_over(advice.calls);
  std::tie(advice.speedup, advice.low, advice.high) = std::tie(speedup, low, high);
  advice.speedup_if_copying = cpu.time / advice.gpu.with_transfers;
  advice.speedup_if_resident = cpu.time / gpu.time;
  if (advice.low > worthwhile) advice.verdict = Verdict::port;
  if (advice.high < 1) advice.verdict = Verdict::stay;
  if (cpu.time > gpu.time)
    advice.break_even_calls = std::max(1.0, std::ceil(advice.transfers / (cpu.time - gpu.time)));
  if (const std::optional<Workload> narrow = in_f32(question))
    advice.speedup_in_f32 = advice.calls * cpu.time / gpu_total(*narrow, question);
  advice.order = port_order(question, advice.calls * cpu.time);
}

std::vector<PortedNest> nests_of(Workload workload) {
  std::vector<PortedNest> nests;
  for (const auto& [name, kernel] : portable_kernels(workload)) {
    const Nest* nest = std::get_if<Nest>(&kernel->form);
    while (nest != nullptr && nest->loops.empty() && !nest->inner.empty())
      nest = nest->inner.data();
    nests.push_back({name, nest == nullptr || (!nest->loops.empty() && nest->loops[0].parallel)});
  }
  return nests;
}

std::vector<std::pair<std::string, double>> break_even(std::span<const SizedSpeedup> ladder) {
  std::size_t first = ladder.size();
  while (first > 0 && ladder[first - 1].speedup >= 1) --first;
  if (first == ladder.size()) return {};
  std::vector<std::pair<std::string, double>> sizes = ladder[first].sizes;
  if (first == 0) return sizes;
  const SizedSpeedup& below = ladder[first - 1];
  const double share = std::log(below.speedup) / std::log(below.speedup / ladder[first].speedup);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const double size =
        below.sizes[i].second * std::pow(sizes[i].second / below.sizes[i].second, share);
    // Two digits are all that the interpolation stands behind.
    const double unit = std::pow(10.0, std::max(0.0, std::floor(std::log10(size)) - 1));
    sizes[i].second = std::ceil(size / unit) * unit;
  }
  return sizes;
}

}  // namespace hetcast
