#include <algorithm>

#include "api/case_resolver.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

/// Returns why `action` refused the row, if it did.
template <class Action>
std::string failure_of(const CasesFile& file, const CasesFile::Row& row, const Action& action) {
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
  CaseResolver resolver(answer.file, request);
  answer.results.reserve(answer.file.rows.size());
  for (const CasesFile::Row& row : answer.file.rows) {
    CaseResult& result = answer.results.emplace_back();
    result.failure = failure_of(answer.file, row, [&] {
      const CaseResolver::Case one = resolver.resolve(row);
      result.forecast = forecast({one.workload, one.arguments, one.target, request.model});
    });
  }
  answer.warnings = resolver.finish("");
  return answer;
}

Validation validate_measured(const CasesRequest& request, const Gates& gates) {
  const CasesFile file = read_measurements(request);
  CaseResolver resolver(file, request);
  Validation validation;
  for (const CasesFile::Row& row : file.rows) {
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
