#include "calibrate/network/programs.hpp"

#include <omp.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <vector>

#include "calibrate/network/answer.hpp"
#include "calibrate/network/program_kernels.hpp"

namespace hetcast {
namespace {

struct TimedProgram {
  bool (*run)(std::size_t, PhaseClock&);
  /// For each kind of processor.
  std::array<std::vector<std::size_t>, 3> sizes;
};

double total_of(const PhaseClock& clock) {
  return std::ranges::fold_left(clock.seconds() | std::views::values, 0.0, std::plus{});
}

}  // namespace

bool run_program(const std::string& name, int threads, std::size_t local_rank) {
  const std::map<std::string, TimedProgram> programs{
      {"npb-ep", {run_ep, {{{0, 1}, {0}, {1, 2}}}}},
      {"npb-cg", {run_cg, {{{0, 1, 2}, {0}, {2, 3}}}}},
      {"jacobi3d", {run_jacobi, {{{40, 100, 280}, {40}, {200, 400}}}}}};
  if (!programs.contains(name)) return false;
  omp_set_num_threads(threads);
  const program::Processor processor = program::choose_processor(local_rank);
  for (const std::size_t size : programs.at(name).sizes.at(static_cast<std::size_t>(processor))) {
    std::vector<PhaseClock> runs(processor == program::Processor::small_gpu ? 1 : 5);
    bool right = true;
    for (PhaseClock& clock : runs) {
      right = programs.at(name).run(size, clock) && right;
      say(name, "progress", 0, 0);
    }
    std::ranges::sort(runs, {}, total_of);
    for (const auto& [phase, seconds] : runs[runs.size() / 2].seconds())
      say(name, phase, size, seconds);
    say(name, "total", size, right ? total_of(runs[runs.size() / 2]) : -1);
  }
  return true;
}

}  // namespace hetcast
