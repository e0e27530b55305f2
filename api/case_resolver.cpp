#include "api/case_resolver.hpp"

#include <algorithm>
#include <ranges>

#include "api/benchmark_runs.hpp"
#include "formats/fields.hpp"
#include "formats/files.hpp"
#include "formats/matrix_market.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

const std::string& cell_at(const CsvRow& row, std::size_t column) {
  static const std::string empty;
  return column < row.cells.size() ? row.cells[column] : empty;
}

template <class Cache, class Load>
auto load_once(Cache& cache, const std::string& key, const Load& load) {
  const auto [entry, is_new] = cache.try_emplace(key);
  auto& [value, failure] = entry->second;
  try {
    if (is_new) value = std::make_shared<decltype(load())>(load());
  } catch (const InputError&) {
    failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
  return value;
}

/// The position of the item that a column names: exactly, or else in any letter case.
template <class Item, class Name>
std::optional<std::size_t> named_by(const CasesFile& file, std::size_t column,
                                    const std::vector<Item>& items, Name name) {
  auto found = std::ranges::find(items, file.header[column], name);
  if (found == items.end())
    found = std::ranges::find_if(
        items,
        [&](const std::string& text) { return same_ignoring_case(text, file.columns[column]); },
        name);
  if (found == items.end()) return std::nullopt;
  return static_cast<std::size_t>(found - items.begin());
}

CasesFile with_rows(CasesFile file) {
  if (file.rows.empty())
    refuse("{}: there is no case below the header; add a row for each", file.name);
  return file;
}

}  // namespace

CasesFile read_rows(const std::filesystem::path& path) { return with_rows(read_cases(path)); }

CasesFile read_measurements(const CasesRequest& request, std::string_view key_column) {
  const std::string name = request.file.string();
  const std::string text = read_text(request.file, largest_cases_file);
  if (const std::vector<FoundRuns> tables = read_benchmark_tables(text, name); !tables.empty())
    return benchmark_cases(tables, name, request.target.placement,
                           load_machine(request.target).nodes.front());
  if (const std::vector<HplRun> runs = read_hpl_output(text, name); !runs.empty())
    return hpl_cases(runs, name, request.target.placement,
                     load_machine(request.target).nodes.front());
  CasesFile file = with_rows(parse_cases(text, name, key_column));
  if (!std::ranges::contains(file.columns, measured_column)) {
    refuse("{}: there is no \"{}\" column; add one with each case's time", file.name,
           measured_column);
  }
  return file;
}

CaseResolver::CaseResolver(const CasesFile& file, const CasesRequest& request,
                           std::shared_ptr<const Machine> machine)
    : file_(file),
      request_(request),
      machine_(std::move(machine)),
      used_columns_(file.columns.size()),
      used_definitions_(request.definitions.size()) {
  for (std::size_t i = 0; i < file.columns.size(); ++i) {
    used_columns_[i] = std::ranges::contains(target_option_names, file.columns[i]);
    if (used_columns_[i]) target_columns_.push_back(i);
  }
}

const std::string& CaseResolver::cell(const CsvRow& row, std::string_view column) const {
  const auto found = std::ranges::find(file_.columns, column);
  return cell_at(row, found == file_.columns.end()
                          ? row.cells.size()
                          : static_cast<std::size_t>(found - file_.columns.begin()));
}

void CaseResolver::adopt(const std::string& name, const Outline& outline,
                         std::vector<std::string> varied) {
  workloads_[""] = workloads_[name] = workloads_[outline.workload.name] = {
      std::make_shared<BoundWorkload>(bind_workload(outline)), nullptr};
  if (!outline.is_function()) return;
  used_definitions_.assign(used_definitions_.size(), true);
  for (const std::string& definition : request_.definitions)
    varied.push_back(split_definition(definition).first);
  for (std::size_t column = 0; column < file_.columns.size(); ++column) {
    if (const auto position = named_by(file_, column, varied, std::identity{});
        position && !used_columns_[column]) {
      used_columns_[column] = true;
      variables_[column] = varied[*position];
    }
  }
}

std::vector<std::string> CaseResolver::function_definitions(const CsvRow& row) const {
  std::vector<std::string> definitions = request_.definitions;
  for (const auto& [column, name] : variables_) {
    if (const std::string& value = cell_at(row, column); !value.empty())
      definitions.push_back(fmt::format("{}={}", name, file_.number(value)));
  }
  return definitions;
}

CaseResolver::BoundWorkload CaseResolver::bind_workload(Outline outline) {
  BoundWorkload bound{std::move(outline)};
  const Workload& workload = bound.outline.workload;
  const std::vector<WorkloadParameter>& parameters = workload.parameters;
  std::vector<std::string> definitions;
  for (std::size_t i = 0; i < request_.definitions.size(); ++i) {
    const std::string defined = split_definition(request_.definitions[i]).first;
    if (!std::ranges::contains(parameters, defined, &WorkloadParameter::name) &&
        !(defined == "matrix" && workload.takes_matrix))
      continue;
    used_definitions_[i] = true;
    definitions.push_back(request_.definitions[i]);
  }
  bound.defaults = parse_definitions(workload, definitions);
  for (std::size_t column = 0; column < file_.columns.size(); ++column) {
    const auto position = named_by(file_, column, parameters, &WorkloadParameter::name);
    if (file_.columns[column] == "matrix" && workload.takes_matrix) used_columns_[column] = true;
    if (!position) continue;
    used_columns_[column] = true;
    bound.columns.emplace_back(column, *position);
  }
  return bound;
}

TargetOptions CaseResolver::target_options(const CsvRow& row) const {
  TargetOptions options = request_.target;
  for (const std::size_t column : target_columns_) {
    const std::string& value = cell_at(row, column);
    if (!value.empty())
      set_option(options, file_.columns[column],
                 file_.columns[column].ends_with('s') ? file_.number(value) : value);
  }
  return options;
}

Target CaseResolver::make_target(const CsvRow& row, const Workload& workload) {
  const TargetOptions options = target_options(row);
  if (machine_) return place(machine_, options.placement, workload);
  return place(
      load_once(machines_, machine_identity(options), [&] { return load_machine(options); }),
      options.placement, workload);
}

CaseResolver::BoundWorkload& CaseResolver::workload_of(const CsvRow& row) {
  const std::string& name = cell(row, "workload");
  return *load_once(workloads_, name, [&] {
    if (name.empty())
      refuse("the row names no workload; fill in its \"workload\" cell, or remove it");
    return bind_workload(Outline(name));
  });
}

CaseResolver::Case CaseResolver::resolve(const CsvRow& row) {
  if (row.cells.size() > file_.columns.size() &&
      !std::ranges::all_of(std::span(row.cells).subspan(file_.columns.size()),
                           &std::string::empty)) {
    refuse(
        "the row has {} cells and the header {}; put quotes around any cell that holds a separator",
        row.cells.size(), file_.columns.size());
  }
  BoundWorkload& bound = workload_of(row);
  Case outlined = resolve_outline(row, bound);
  if (!bound.outline.has_source()) return outlined;
  if (bound.sized.empty()) size_rows(bound);
  Sized& sized = bound.sized.at(&row);
  if (!sized.failure.empty()) refuse("{}", sized.failure);
  return {sized.workload, std::move(outlined.arguments), sized.target};
}

void CaseResolver::size_rows(BoundWorkload& bound) {
  compiled_ = true;
  std::vector<Outline::Size> sizes;
  std::vector<const CsvRow*> rows;
  for (const CsvRow& row : file_.rows) {
    const auto named = workloads_.find(cell(row, "workload"));
    if (named == workloads_.end() || named->second.value.get() != &bound) continue;
    try {
      const Case one = resolve_outline(row, bound);
      if (sizes.size() == most_source_sizes)
        refuse("at most {} rows may name a workload with source code; split the file",
               most_source_sizes);
      sizes.push_back(bound.outline.size_of(one.arguments, function_definitions(row), one.target));
      bound.sized[rows.emplace_back(&row)].target = one.target;
    } catch (const InputError& error) {
      bound.sized[&row].failure = error.what();
    }
  }
  try {
    const std::vector<Subject> subjects = bound.outline.subjects(sizes);
    for (const auto& [row, subject] : std::views::zip(rows, subjects)) {
      Sized& sized = bound.sized[row];
      sized.failure = subject.failure;
      if (sized.failure.empty())
        sized.workload =
            subject.read(subject.document_for(sized.target, target_options(*row).placement));
    }
  } catch (const InputError& error) {
    for (const CsvRow* row : rows) bound.sized[row].failure = error.what();
  }
}

CaseResolver::Case CaseResolver::resolve_outline(const CsvRow& row, BoundWorkload& bound) {
  Workload& workload = bound.outline.workload;
  std::string key;
  for (const std::size_t column : target_columns_) (key += cell_at(row, column)) += '\n';
  auto target = bound.targets.find(key);
  if (target == bound.targets.end())
    target = bound.targets.emplace(key, make_target(row, workload)).first;

  Case resolved{workload, bound.defaults, target->second};
  if (const std::string& matrix = cell(row, "matrix"); !matrix.empty() && workload.takes_matrix)
    apply_matrix(workload,
                 *load_once(matrices_, matrix, [&] { return read_matrix_structure(matrix); }),
                 resolved.arguments);
  for (const auto& [column, position] : bound.columns) {
    const std::string& value = cell_at(row, column);
    if (!value.empty())
      resolved.arguments[position] =
          parse_argument(file_.number(value), workload.parameters[position]);
  }
  return resolved;
}

Seconds CaseResolver::measured(const CsvRow& row) const {
  const std::string text = file_.number(cell(row, measured_column));
  return located(std::string(measured_column), [&] {
    return Seconds{
        parse_measure(text, {plain_number(text) ? Dimension::number : Dimension::seconds})};
  });
}

std::string CaseResolver::label(const CsvRow& row) const {
  std::vector<std::string> parts;
  for (std::size_t column = 0; column < file_.columns.size(); ++column) {
    if (used_columns_[column] && !cell_at(row, column).empty())
      parts.push_back(file_.columns[column] + "=" + cell_at(row, column));
  }
  return join(parts, " ");
}

bool CaseResolver::is_dear_to_repeat() const {
  return compiled_ || !matrices_.empty() || defines_matrix(request_.definitions);
}

void CaseResolver::merge(const CaseResolver& other) {
  std::ranges::transform(used_columns_, other.used_columns_, used_columns_.begin(),
                         std::logical_or{});
  std::ranges::transform(used_definitions_, other.used_definitions_, used_definitions_.begin(),
                         std::logical_or{});
}

std::vector<std::string> CaseResolver::finish(std::string_view expected) const {
  for (std::size_t i = 0; i < used_definitions_.size(); ++i) {
    if (!used_definitions_[i])
      refuse("\"-D {}\" names no parameter of any workload in {}; see \"hetcast list workloads\"",
             request_.definitions[i], file_.name);
  }
  std::vector<std::string> unused;
  for (const std::size_t column : file_.kept_columns()) {
    const std::string& name = file_.columns[column];
    if (!used_columns_[column] && !name.empty() && name != "workload" && name != expected)
      unused.push_back(file_.header[column]);
  }
  if (unused.empty()) return {};
  return {fmt::format("these columns set no parameter or target option: {}", join(unused, ", "))};
}

}  // namespace hetcast
