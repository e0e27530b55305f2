#pragma once

#include <exception>
#include <map>
#include <unordered_map>

#include "api/outline.hpp"
#include "api/resolve.hpp"

namespace hetcast {

inline constexpr std::string_view measured_column = "measured_seconds";

/// Refuses a file without a case.
[[nodiscard]] CasesFile read_rows(const std::filesystem::path& path);
/// Also refuses one without `measured_column`. The output of nccl-tests, OSU or HPL will do too.
[[nodiscard]] CasesFile read_measurements(const CasesRequest& request,
                                          std::string_view key_column = "workload");

/// Turns rows of a cases file into problems. Each workload, machine and target is resolved once.
class CaseResolver {
 public:
  struct Case {
    Workload& workload;
    Arguments arguments;
    const Target& target;
  };

  /// With a `machine`, every row runs on that one, whatever it names.
  CaseResolver(const CasesFile& file, const CasesRequest& request,
               std::shared_ptr<const Machine> machine = nullptr);

  /// Rows that name this workload, or none, get a copy of it. A lone function has no parameters, so
  /// its columns are those named like a -D or like one of `varied`.
  void adopt(const std::string& name, const Outline& outline, std::vector<std::string> varied);
  /// `row` is one of the file's own.
  [[nodiscard]] Case resolve(const CsvRow& row);
  [[nodiscard]] Seconds measured(const CsvRow& row) const;
  /// The cells of `row` that `resolve` used, as name=value.
  [[nodiscard]] std::string label(const CsvRow& row) const;
  [[nodiscard]] const std::string& cell(const CsvRow& row, std::string_view column) const;
  /// Whether another resolver would have to read large files again, or compile.
  [[nodiscard]] bool is_dear_to_repeat() const;
  /// Takes note of what `other` used, in other rows of the same file.
  void merge(const CaseResolver& other);
  /// Names the columns that no row has used, other than `expected`. Refuses a -D that none has.
  [[nodiscard]] std::vector<std::string> finish(std::string_view expected) const;

 private:
  /// A row of a workload that has source code, at its size.
  struct Sized {
    Workload workload;
    Target target;
    std::string failure;
  };
  struct BoundWorkload {
    Outline outline;
    Arguments defaults;
    /// Each column that sets a parameter, and that parameter's position.
    std::vector<std::pair<std::size_t, std::size_t>> columns;
    std::unordered_map<std::string, Target> targets;
    std::map<const CsvRow*, Sized> sized;
  };

  /// What loading gave, or how it failed: a bad name is not looked up again for every row.
  template <class T>
  struct Loaded {
    std::shared_ptr<T> value;
    std::exception_ptr failure;
  };

  BoundWorkload bind_workload(Outline outline);
  /// The -D of a lone function, with the values that `row` gives.
  [[nodiscard]] std::vector<std::string> function_definitions(const CsvRow& row) const;
  BoundWorkload& workload_of(const CsvRow& row);
  Case resolve_outline(const CsvRow& row, BoundWorkload& bound);
  /// Analyses the source code at the sizes of all the rows that name `bound`.
  void size_rows(BoundWorkload& bound);
  [[nodiscard]] TargetOptions target_options(const CsvRow& row) const;
  Target make_target(const CsvRow& row, const Workload& workload);

  const CasesFile& file_;
  const CasesRequest& request_;
  std::shared_ptr<const Machine> machine_;
  std::vector<std::size_t> target_columns_;
  std::vector<bool> used_columns_;
  std::vector<bool> used_definitions_;
  /// Each column that sets a variable of a lone function, and the name of that.
  std::map<std::size_t, std::string> variables_;
  bool compiled_ = false;
  std::unordered_map<std::string, Loaded<BoundWorkload>> workloads_;
  std::unordered_map<std::string, Loaded<Machine>> machines_;
  std::unordered_map<std::string, Loaded<std::map<std::string, double>>> matrices_;
};

}  // namespace hetcast
