#include <algorithm>

#include "api/case_resolver.hpp"
#include "api/threads.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

/// Returns why `action` refused the row, if it did.
template <class Action>
std::string failure_of(const CasesFile& file, const CsvRow& row, const Action& action) {
  try {
    action();
    return {};
  } catch (const InputError& error) {
    return fmt::format("{}:{}: {}", file.name, row.line, error.what());
  }
}

}  // namespace

CasesAnswer predict_cases(const CasesRequest& request) {
  CasesAnswer answer{read_rows(request.file)};
  answer.results.resize(answer.file.rows.size());
  std::array<std::optional<CaseResolver>, most_threads> resolvers;
  CaseResolver& first = resolvers[0].emplace(answer.file, request);
  share_among_threads(
      answer.results.size(), [&] { return !first.is_dear_to_repeat(); },
      [&](std::size_t thread, std::size_t number) {
        std::optional<CaseResolver>& own = resolvers.at(thread);
        CaseResolver& resolver = own ? *own : own.emplace(answer.file, request);
        const CsvRow& row = answer.file.rows[number];
        answer.results[number].failure = failure_of(answer.file, row, [&] {
          const CaseResolver::Case one = resolver.resolve(row);
          answer.results[number].forecast =
              forecast({one.workload, one.arguments, one.target, request.model});
        });
      });
  for (const std::optional<CaseResolver>& other : resolvers) {
    if (other) first.merge(*other);
  }
  answer.warnings = first.finish("");
  return answer;
}

Validation validate_measured(const CasesRequest& request, const Gates& gates) {
  const CasesFile file = read_measurements(request);
  CaseResolver resolver(file, request);
  Validation validation;
  for (const CsvRow& row : file.rows) {
    ValidationCase& result =
        validation.cases.emplace_back(ValidationCase{resolver.cell(row, "workload")});
    result.failure = failure_of(file, row, [&] {
      const CaseResolver::Case one = resolver.resolve(row);
      result.measured = resolver.measured(row);
      forecast_both(result, one.workload, one.arguments, one.target, request.model);
      const std::string& machine = one.target.machine->name;
      validation.target = validation.target.empty() || validation.target == machine
                              ? machine
                              : "the machines that the rows name";
    });
    result.label = resolver.label(row);
  }
  validation.warnings = resolver.finish(measured_column);
  judge(validation, gates);
  return validation;
}

}  // namespace hetcast
