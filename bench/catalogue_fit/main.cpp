// Fits the catalogue's GPU constants to published timings, and judges each GPU left out of the fit.
// Usage: hetcast-fit-catalogue DATA_FOLDER OUTPUT_FOLDER [--no-leave-out]

#include <algorithm>
#include <cstdio>

#include "bench/catalogue_fit/relatives.hpp"
#include "predict/error_statistics.hpp"

namespace hetcast {
namespace {

using Scores = std::map<std::string, Validation>;

void score(const Corpus& corpus, const std::string& gpu, Scores& scores) {
  for (const PublishedTiming& timing : corpus.timings) {
    if (timing.gpu != gpu || timing.family.empty()) continue;
    const ValidationCase one{.measured = timing.measured,
                             .predicted = timing.predict(),
                             .roofline = timing.predict(Model::roofline)};
    scores[timing.family + (timing.is_long() ? "" : ", under 200 us")].cases.push_back(one);
    if (timing.is_long())
      scores[fmt::format("~ {} on {} ({})", timing.workload->name, gpu, timing.source)]
          .cases.push_back(one);
  }
}

void print(std::string_view title, Scores& scores) {
  fmt::print(
      "{}\n\n| Workloads | Cases | Median error | p90 | Coverage | Roofline's median "
      "|\n|---|---|---|---|---|---|\n",
      title);
  for (auto& [name, validation] : scores) {
    judge(validation, {});
    const ErrorSummary errors = validation.errors.value_or(ErrorSummary{});
    fmt::print("| {} | {} | {:.1f}% | {:.0f}% | {:.0f}% | {:.0f}% |\n", name,
               validation.cases.size(), 100 * errors.median, 100 * errors.p90,
               100 * errors.coverage,
               100 * validation.roofline_errors.value_or(ErrorSummary{}).median);
  }
  fmt::print("\n");
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 2)
    refuse("usage: hetcast-fit-catalogue DATA_FOLDER OUTPUT_FOLDER [--no-leave-out]");
  const Corpus corpus(arguments[0]);
  Relatives relatives(corpus);
  relatives.fit_all();
  relatives.write(arguments[1]);
  Scores fitted;
  for (const auto& [gpu, machine] : corpus.machines) score(corpus, gpu, fitted);
  print("With every GPU in the fit:", fitted);
  if (arguments.size() > 2) return;
  Scores left_out;
  for (const auto& [gpu, machine] : corpus.machines) {
    if (std::ranges::none_of(corpus.timings, [&](const PublishedTiming& timing) {
          return timing.gpu == gpu && !timing.family.empty();
        }))
      continue;
    relatives.fit_without(gpu);
    score(corpus, gpu, left_out);
  }
  print("With each GPU left out of its own fit:", left_out);
}

}  // namespace
}  // namespace hetcast

int main(int count, char** arguments) {
  try {
    hetcast::run({arguments + 1, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 2;
  }
}
