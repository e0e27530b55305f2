#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "api/resolve.hpp"
#include "api/run_helper.hpp"
#include "calibrate/cpu/blas_fit.hpp"
#include "formats/field_writer.hpp"
#include "formats/machine_file.hpp"
#include "formats/machine_update.hpp"
#include "model/text.hpp"

namespace hetcast {
namespace {

void check_parts(const std::vector<std::string>& only) {
  for (const std::string& part : only) {
    if (choose(part, spellings("cpu", "gpu", "network"), "part") != 0) {
      refuse(
          "\"--only {}\" cannot be calibrated by this version; use --only cpu, and take the rest "
          "from \"hetcast list\"",
          part);
    }
  }
}

void calibrate_blas(Cpu& cpu, bool quick, std::vector<std::string>& warnings) {
  if (!is_installed(cpu_blas)) {
    warnings.push_back(fmt::format(
        "no BLAS was measured, so gemm rests on assumed rates; install {} and build again",
        cpu_blas.needs));
    return;
  }
  const std::vector<RunCase> cases = blas_calibration_cases(cpu);
  const RunAnswer answer = run_cases(
      cpu_blas, cases, {"calibrating the BLAS", quick ? 5 : 17, (quick ? 5 : 15) * millisecond});
  cpu.blas = fit_blas(cases, answer.results);
  cpu.blas.library = answer.library;
}

}  // namespace

Calibration calibrate(const CalibrateRequest& request) {
  check_parts(request.only);
  Calibration result{.file = request.output.empty() ? default_machine_file() : request.output};
  check_updatable(result.file, host_name());

  Node question = new_message();
  question.set("quick", Node::of(request.quick ? "true" : "false"));
  Node answer = ask(cpu_probe, question);
  Cpu cpu = read_cpu(answer["cpu"]);
  calibrate_blas(cpu, request.quick, result.warnings);
  Node& record = answer["calibration"];
  const bool busy = Keys(record).flag("busy");
  const CalibrationRecord stamped{host_name(),
                                  fmt::format("{:%F %R} UTC", fmt::gmtime(std::time(nullptr))),
                                  Keys(record).text("conditions"), busy};

  result.machine =
      update_machine_file(result.file, stamped, [&](Node& node) { replace_cpu(node, cpu); });
  if (busy)
    result.warnings.push_back(fmt::format(
        "the host was too busy to trust these figures ({}); calibrate again when it is quiet",
        stamped.conditions));
  if (cpu.partial)
    result.warnings.push_back(
        fmt::format("this process may use only part of the node, so the file describes {}",
                    counted(cpu.cores(), "core")));
  return result;
}

}  // namespace hetcast
