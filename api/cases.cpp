#include <algorithm>

#include "api/case_resolver.hpp"
#include "formats/fields.hpp"
#include "model/quantity_text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

constexpr std::string_view measured_column = "measured_seconds";

CasesFile read_rows(const std::filesystem::path& path) {
  CasesFile file = read_cases(path);
  if (file.rows.empty())
    refuse("{}: there is no case below the header; add a row for each", file.name);
  return file;
}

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

Seconds measured_time(const std::string& text) {
  return located(std::string(measured_column), [&] {
    const bool bare = plain_number(text).has_value();
    return Seconds{parse_measure(text, {bare ? Dimension::number : Dimension::seconds})};
  });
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
  const CasesFile file = read_rows(request.file);
  if (std::ranges::count(file.columns, measured_column) == 0) {
    refuse("{}: there is no \"{}\" column; add one with each case's time", file.name,
           measured_column);
  }
  CaseResolver resolver(file, request);
  Validation validation;
  for (const CasesFile::Row& row : file.rows) {
    ValidationCase& result =
        validation.cases.emplace_back(ValidationCase{resolver.cell(row, "workload")});
    result.failure = failure_of(file, row, [&] {
      const CaseResolver::Case one = resolver.resolve(row);
      result.measured = measured_time(file.number(resolver.cell(row, measured_column)));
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
