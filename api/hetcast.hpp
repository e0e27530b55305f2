#pragma once

// The public interface: one function for each command. Each throws InputError for a bad request,
// and EnvironmentError when the host fails it.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/cases_file.hpp"
#include "model/sweep.hpp"
#include "predict/error_statistics.hpp"
#include "predict/target.hpp"
#include "report/page.hpp"
#include "source/request.hpp"

namespace hetcast {

struct TargetOptions {
  /// A catalogue name or a file. Empty means the file that `calibrate` wrote for this host.
  std::string machine;
  std::string gpu;
  std::string network;
  std::string topology;
  /// Each is "key=value".
  std::vector<std::string> settings;
  PlacementOptions placement;
};

inline constexpr auto target_option_names =
    spellings("machine", "gpu", "network", "topology", "placement", "on", "threads", "gpus",
              "nodes", "ranks", "set");

/// `name` is one of `target_option_names`.
void set_option(TargetOptions& options, std::string_view name, const std::string& value);

struct PredictRequest {
  /// A built-in workload or a file. Empty if `code` names a function instead.
  std::string workload;
  /// Each is "name=value".
  std::vector<std::string> definitions;
  TargetOptions target;
  Model model = Model::three_level;
  SourceOptions code;
  /// Where to write the workload that source code became, if anywhere.
  std::filesystem::path emit_workload;
  /// Real runs of the workload, as a cases file, if any.
  std::filesystem::path anchor;
};

[[nodiscard]] Prediction predict(const PredictRequest& request);

/// Weighs `calls` calls on the GPU, with one transfer each way, against all the CPU's cores.
[[nodiscard]] PortAdvice port(const PredictRequest& request, double calls);

struct SweepRequest {
  PredictRequest base;
  /// Each is "name=values", of a parameter, a target option or a --set key.
  std::vector<std::string> vary;
  /// Asks for the fewest nodes that finish in this time.
  std::optional<Seconds> deadline;
};

[[nodiscard]] Sweep sweep(const SweepRequest& request);

/// A parameter, a target option or a --set key.
struct Varied {
  std::string name;
  std::vector<std::string> values;
};

/// Point i takes value i of each, where a sweep takes every combination.
[[nodiscard]] std::vector<SweepPoint> predict_each(const PredictRequest& request,
                                                   std::vector<Varied> varied);

struct CasesRequest {
  std::filesystem::path file;
  /// These hold for every row that does not set its own.
  std::vector<std::string> definitions;
  TargetOptions target;
  Model model = Model::three_level;
};

struct CasesAnswer {
  CasesFile file;
  std::vector<CaseResult> results;
  std::vector<std::string> warnings;
};

[[nodiscard]] CasesAnswer predict_cases(const CasesRequest& request);

[[nodiscard]] Validation validate_measured(const CasesRequest& request, const Gates& gates);

struct FitRequest {
  /// Its target names the machine to adjust. Rows that name another machine are left out.
  CasesRequest measured;
  std::filesystem::path output;
};

/// Adjusts a machine to a file of measured cases, and writes it.
MachineFit fit(const FitRequest& request);

struct RunRequest {
  /// Empty means every workload that has a real kernel.
  std::vector<std::string> workloads;
  TargetOptions target;
  Model model = Model::three_level;
  /// With one, MPI programs run instead of the kernels.
  std::string launcher;
};

/// Times real kernels on this host. Progress goes to stderr.
[[nodiscard]] Validation validate_run(const RunRequest& request, const Gates& gates);

/// Named for the host, since a home folder is often shared by unlike nodes.
[[nodiscard]] std::filesystem::path default_machine_file();

struct CalibrateRequest {
  bool quick = false;
  /// Empty means this host's default file.
  std::filesystem::path output;
  /// From cpu, gpu and network. Empty means all that this host has.
  std::vector<std::string> only;
  /// Starts MPI programs, as "srun -N2" does. Without one, no messages are measured.
  std::string launcher;
};

struct Calibration {
  std::filesystem::path file;
  Machine machine;
  std::vector<std::string> warnings;
};

/// Measures this host, and writes its machine file. Progress goes to stderr.
Calibration calibrate(const CalibrateRequest& request);

struct NetworkRequest {
  std::string topology;
  /// A pattern, or the path of a CSV matrix.
  std::string traffic = "uniform";
  std::string routing = "minimal";
};

[[nodiscard]] NetworkReport network(const NetworkRequest& request);

struct ImportRequest {
  std::vector<std::filesystem::path> files;
  /// Without a machine, the import starts empty.
  TargetOptions target;
  std::filesystem::path output;
};

struct Import {
  Machine machine;
  /// What the files did not say, each with the option that would.
  std::vector<std::string> assumed;
  std::vector<std::string> warnings;
};

/// Builds or refines a machine from other tools' files, and writes it.
Import import_machine(const ImportRequest& request);

/// The machine that `options` describe, as `show` prints it.
[[nodiscard]] Machine load_machine(const TargetOptions& options);

/// Every known parameter of `machine`.
[[nodiscard]] std::vector<KeyValue> parameters_of(Machine machine);

/// Refuses now what `write_report` would refuse later: any file but an earlier report.
void check_report_file(const std::filesystem::path& file);
/// Writes the `page_of` an answer.
void write_report(const std::filesystem::path& file, const Page& page);

/// `kind` is machines, workloads or networks; empty means all.
[[nodiscard]] std::vector<CatalogueEntry> list(const std::string& kind);

}  // namespace hetcast
