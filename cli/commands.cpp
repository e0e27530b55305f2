#include "cli/commands.hpp"

#include <algorithm>
#include <cstdio>

#include "api/hetcast.hpp"
#include "formats/json_output.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "report/table.hpp"
#include "report/terminal.hpp"

namespace hetcast {
namespace {

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_message(warning);
}

template <class Result>
void print_answer(const Words& words, const Result& result) {
  print_result(words.has("json") ? to_json(result) : printable(to_terminal(result)));
}

template <class Result>
void report(const Words& words, const Result& result) {
  if (const auto file = words.one("report")) {
    write_report(*file, page_of(result));
    print_message("wrote " + *file);
  }
}

/// Names the first few; the output has them all.
template <class Cases>
std::size_t report_failures(const Cases& cases) {
  constexpr std::size_t most_named = 5;
  std::size_t count = 0;
  for (const auto& one : cases) {
    if (!one.failure.empty() && ++count <= most_named) print_message(one.failure);
  }
  if (count > 0)
    print_message(
        fmt::format("{} of {} failed", count, counted(static_cast<double>(cases.size()), "case")));
  return count;
}

TargetOptions target_of(const Words& words) {
  TargetOptions options;
  for (const std::string_view name : target_option_names) {
    for (const std::string& value : words.all(name)) set_option(options, name, value);
  }
  return options;
}

Model model_of(const Words& words) {
  return parse_enum<Model>(words.one("model").value_or("three-level"), "model");
}

std::optional<double> gate_of(const Words& words, std::string_view name) {
  const auto text = words.one(name);
  if (!text) return std::nullopt;
  const auto bare = plain_number(*text);
  const auto percent =
      text->ends_with('%') ? plain_number(text->substr(0, text->size() - 1)) : std::nullopt;
  if (percent && *percent >= 0) return *percent / 100;
  if (bare >= 0 && bare < 1) return bare;
  refuse(
      "\"--{} {}\" is not a limit on error; write a percentage such as 15%, or a fraction below 1",
      name, *text);
}

ExitStatus run_calibrate(const Words& words) {
  CalibrateRequest request{.quick = words.has("quick"),
                           .output = words.one("output").value_or(""),
                           .launcher = words.one("launcher").value_or("")};
  for (const std::string& list : words.all("only")) {
    for (const std::string_view part : split(list, ',')) request.only.emplace_back(trim(part));
  }
  const Calibration calibration = calibrate(request);
  print_answer(words, calibration.machine);
  print_warnings(calibration.warnings);
  print_message("wrote " + calibration.file.string());
  return ExitStatus::done;
}

ExitStatus run_show(const Words& words) {
  TargetOptions options = target_of(words);
  if (!words.operands.empty() && words.has("machine"))
    refuse("\"{}\" and \"-m {}\" both name a machine; keep one", words.operands[0],
           options.machine);
  if (!words.operands.empty()) set_option(options, "machine", words.operands[0]);
  const Machine machine = load_machine(options);
  if (words.has("keys")) {
    print_answer(words, parameters_of(machine));
  } else {
    print_answer(words, machine);
  }
  report(words, machine);
  return ExitStatus::done;
}

ExitStatus run_import(const Words& words) {
  const auto output = words.one("output");
  if (!output) refuse("import needs -o FILE for the machine that it makes");
  const Import result =
      import_machine({{words.operands.begin(), words.operands.end()}, target_of(words), *output});
  print_answer(words, result.machine);
  for (const std::string& sentence : result.assumed) print_message("assumed: " + sentence);
  print_warnings(result.warnings);
  print_message("wrote " + *output);
  return ExitStatus::done;
}

ExitStatus run_network(const Words& words) {
  if (words.operands.empty())
    refuse("name a topology, such as torus:4x4x4, fat-tree:k=4,levels=3 or a Slurm topology.conf");
  const NetworkReport result = network({words.operands[0], words.one("traffic").value_or("uniform"),
                                        words.one("routing").value_or("minimal")});
  print_answer(words, result);
  report(words, result);
  return ExitStatus::done;
}

ExitStatus run_list(const Words& words) {
  print_answer(words, list(words.operands.empty() ? "" : words.operands[0]));
  return ExitStatus::done;
}

bool is_source_file(const std::string& name) {
  constexpr auto endings = spellings(".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hpp", ".cu", ".f",
                                     ".for", ".f90", ".f95", ".f03", ".f08");
  return std::ranges::contains(endings,
                               lower_case(std::filesystem::path(name).extension().string()));
}

PredictRequest request_of(const Words& words) {
  PredictRequest request{.definitions = words.all("define"),
                         .target = target_of(words),
                         .model = model_of(words),
                         .emit_workload = words.one("emit-workload").value_or(""),
                         .anchor = words.one("anchor").value_or("")};
  if (const auto function = words.one("function"); function && !words.operands.empty()) {
    request.code = {words.operands,
                    *function,
                    words.passed_on,
                    words.one("compile-commands").value_or(""),
                    words.all("trips"),
                    words.all("branch"),
                    words.all("call"),
                    words.all("window"),
                    words.one("grid").value_or(""),
                    words.one("block").value_or("")};
    return request;
  }
  if (!words.operands.empty() && is_source_file(words.operands[0]))
    refuse("\"{}\" is source code; name one of its functions with --function", words.operands[0]);
  if (words.operands.size() != 1)
    refuse(
        "name one workload, or source files and a --function; \"hetcast list workloads\" shows the "
        "built-in ones");
  for (const std::string_view option :
       {"compile-commands", "trips", "branch", "call", "window", "grid", "block"}) {
    if (words.has(option))
      refuse(
          "--{} goes with source files and --function; in a workload file, give it in the kernel's "
          "step",
          option);
  }

  request.workload = words.operands[0];
  return request;
}

ExitStatus run_port(const Words& words) {
  if (words.has("on") || words.has("model"))
    refuse("port compares both devices by the three-level model; drop --on and --model");
  const PortAdvice advice =
      port(request_of(words),
           located("--calls", [&] { return parse_count(words.one("calls").value_or("1")); }));
  print_answer(words, advice);
  print_warnings(advice.cpu.warnings);
  report(words, advice);
  return ExitStatus::done;
}

ExitStatus run_predict(const Words& words) {
  const auto cases = words.one("cases");
  if (cases.has_value() != words.operands.empty())
    refuse(
        "predict takes one workload, or else --cases FILE; \"hetcast list workloads\" shows the "
        "built-in ones");
  if (!cases) {
    const Prediction prediction = predict(request_of(words));
    print_answer(words, prediction);
    print_warnings(prediction.warnings);
    report(words, prediction);
    return ExitStatus::done;
  }
  for (const std::string_view option : {"anchor", "report"}) {
    if (words.has(option))
      refuse("--{} goes with one workload; use sweep for many sizes of it", option);
  }
  const CasesAnswer answer =
      predict_cases({*cases, words.all("define"), target_of(words), model_of(words)});
  print_result(words.has("json") ? to_json(answer.file, answer.results)
                                 : to_csv(answer.file, answer.results));
  print_warnings(answer.warnings);
  return report_failures(answer.results) > 0 ? ExitStatus::bad_input : ExitStatus::done;
}

ExitStatus run_sweep(const Words& words) {
  SweepRequest request{request_of(words), words.all("vary")};
  if (const auto time = words.one("within"))
    request.deadline =
        Seconds{located("--within", [&] { return parse_quantity(*time, Dimension::seconds); })};
  if (words.has("csv") && words.has("json"))
    refuse("--csv and --json both choose the output; keep one");
  const Sweep result = sweep(request);
  if (words.has("csv")) {
    print_result(to_csv(result));
  } else {
    print_answer(words, result);
  }
  report(words, result);
  return ExitStatus::done;
}

ExitStatus run_validate(const Words& words) {
  const auto measured = words.one("measured");
  if (measured.has_value() == words.has("run"))
    refuse("validate takes either --run, or --measured FILE");
  if (measured && !words.operands.empty())
    refuse("\"{}\" goes with --run; with --measured, each row names its workload",
           words.operands[0]);
  if (!measured && words.has("define"))
    refuse("\"-D {}\" goes with --measured; --run chooses its own sizes", words.all("define")[0]);
  const Gates gates{gate_of(words, "max-error"), gate_of(words, "max-case-error")};
  const Validation validation =
      measured ? validate_measured(
                     {*measured, words.all("define"), target_of(words), model_of(words)}, gates)
               : validate_run({words.operands, target_of(words), model_of(words),
                               words.one("launcher").value_or("")},
                              gates);
  print_answer(words, validation);
  report(words, validation);
  print_warnings(validation.warnings);
  print_warnings(validation.broken_gates);
  if (report_failures(validation.cases) > 0 || validation.cases.empty())
    return measured ? ExitStatus::bad_input : ExitStatus::environment_failed;
  return validation.broken_gates.empty() ? ExitStatus::done : ExitStatus::gate_failed;
}

ExitStatus run_fit(const Words& words) {
  const auto measured = words.one("measured");
  const auto output = words.one("output");
  if (!measured || !output)
    refuse("fit needs --measured FILE.csv, and -o FILE for the fitted machine");
  if (model_of(words) != Model::three_level)
    refuse("only the three-level model has parameters to fit; drop --model");
  const MachineFit result = fit({{*measured, words.all("define"), target_of(words)}, *output});
  print_answer(words, result);
  print_warnings(result.warnings);
  print_message("wrote " + *output);
  return ExitStatus::done;
}

std::vector<Option> joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> options;
  for (const std::vector<Option>& group : groups)
    options.insert(options.end(), group.begin(), group.end());
  options.push_back({"json", "", "print JSON, with plain SI numbers"});
  options.push_back({"help,h", "", "print this help"});
  return options;
}

}  // namespace

std::vector<Command> commands() {
  const std::vector<Option> machine{
      {"machine,m", "MACHINE",
       "a machine file or a catalogue name (default: this host's calibration)"},
      {"gpu", "NAME", "replace the node's GPUs with this one, or add it to a node that has none"},
      {"gpus", "G", "GPUs per node"},
      {"network", "NAME", "the fabric between nodes"},
      {"topology", "TOPOLOGY", "how its switches are joined, as in fat-tree:k=32,levels=2,taper=2"},
      {"set", "KEY=VALUE", "change a parameter, as in gpu.memory.bandwidth=3TB/s", true}};
  const std::vector<Option> run{
      {"on", "cpu|gpu|hybrid", "where kernels run (default: gpu if there is one)"},
      {"nodes", "N", "nodes (default: 1)"},
      {"ranks", "R", "ranks per node (default: one per GPU, or 1)"},
      {"threads", "T", "threads per rank (default: the cores, divided among the ranks)"},
      {"placement", "packed|scattered", "where the nodes lie in the topology (default: packed)"},
      {"define,D", "NAME=VALUE", "set a parameter of the workload", true},
      {"model", "MODEL", "three-level (the default), roofline, loggp or bsp"}};
  const Option anchor{"anchor", "FILE",
                      "fit each phase of the workload to these real runs of it first"};
  const Option page{"report", "FILE", "also write the answer as an HTML page with charts"};
  const std::vector<Option> source{
      {"function", "NAME",
       "the function to analyse, in C, C++, Fortran or CUDA files; compiler flags follow --"},
      {"trips", "FILE:LINE=N", "the mean trips of a loop that data decide", true},
      {"branch", "FILE:LINE=P", "the chance that a condition holds", true},
      {"call", "NAME=TIME", "the time of a call that has no body", true},
      {"window", "ARRAY=N", "the elements over which lookups into an array scatter", true},
      {"grid", "X,Y,Z", "the blocks of a CUDA kernel's launch"},
      {"block", "X,Y,Z", "the threads of each"},
      {"compile-commands", "FILE",
       "where the flags are (default: the nearest compile_commands.json)"},
      {"emit-workload", "FILE", "also write the workload that the code became"}};
  return {
      {"calibrate", "measure this node, and write its machine file",
       "[--quick] [-o FILE] [--only cpu,gpu,network] [--launcher \"srun -N2\"]",
       joined(
           {{{"quick", "", "measure everything, with fewer repeats"},
             {"output,o", "FILE", "the machine file to write or update (default: this host's)"},
             {"only", "PARTS", "what to measure, separated by commas"},
             {"launcher", "COMMAND", "starts MPI programs, so that messages are measured too"}}}),
       0, run_calibrate},
      {"show", "describe a machine", "[MACHINE] [--keys]",
       joined({{{"keys", "", "list every parameter, with its origin and its key for --set"}, page},
               machine}),
       1, run_show},
      {"import", "make a machine from topology files, benchmark output or a datasheet",
       "[FILE...] [-m MACHINE] -o FILE",
       joined({{{"output,o", "FILE", "the machine file to write"},
                {"nodes", "N", "the nodes that a benchmark ran on, where it does not say"},
                {"ranks", "R", "and its ranks per node"}},
               machine}),
       SIZE_MAX, run_import},
      {"network", "analyse a network's topology",
       "TOPOLOGY [--traffic PATTERN] [--routing ALGORITHM]",
       joined({{{"traffic", "PATTERN",
                 "uniform (the default), transpose, bit-complement, bit-reverse, shuffle, tornado, "
                 "neighbor, worst-case or a CSV matrix"},
                {"routing", "ALGORITHM", "minimal (the default), valiant or adaptive"},
                page}}),
       1, run_network},
      {"list", "list what is built in", "[machines|networks|workloads]", joined({}), 1, run_list},
      {"predict", "predict the time of a workload",
       "(WORKLOAD | FILE... --function NAME | --cases FILE.csv) [-D NAME=VALUE]... [-- FLAGS]",
       joined({{{"cases", "FILE", "predict each row of a CSV file"}, anchor, page},
               machine,
               run,
               source}),
       SIZE_MAX, run_predict},
      {"port", "say whether moving code to a GPU will pay",
       "(WORKLOAD | FILE... --function NAME) [--calls N] [-D NAME=VALUE]... [-- FLAGS]",
       joined({{{"calls", "N", "calls for each upload and download (default: 1)"}, page},
               machine,
               run,
               source}),
       SIZE_MAX, run_port},
      {"sweep", "predict over a grid of sizes, nodes or machines",
       "WORKLOAD --vary NAME=VALUES... [--within TIME]",
       joined({{{"vary", "NAME=VALUES",
                 "a parameter, target option or --set key, over 1,2,4 or 1e3:1e9:x10 or 1:8", true},
                {"within", "TIME", "find the fewest nodes whose interval ends in this time"},
                {"csv", "", "print CSV"},
                anchor,
                page},
               machine,
               run,
               source}),
       SIZE_MAX, run_sweep},
      {"validate", "hold predictions against measurements",
       "(--run [WORKLOAD...] | --measured FILE.csv)",
       joined({{{"run", "", "time real kernels on this host"},
                {"launcher", "COMMAND", "with --run, time MPI programs instead"},
                {"measured", "FILE", "read cases with a measured_seconds column"},
                {"max-error", "15%", "exit 1 if the median error is larger"},
                {"max-case-error", "50%", "exit 1 if any case's error is larger"},
                page},
               machine,
               run}),
       SIZE_MAX, run_validate},
      {"fit", "adjust a machine's parameters to measurements",
       "--measured FILE.csv [-m MACHINE] -o FILE",
       joined({{{"measured", "FILE", "read cases with a measured_seconds column"},
                {"output,o", "FILE", "the machine file to write"}},
               machine,
               run}),
       0, run_fit}};
}

void print_result(const std::string& text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("cannot write the result; check the free space where stdout goes");
  }
}

void print_message(const std::string& text) {
  static_cast<void>(std::fputs(printable("hetcast: " + text + "\n").c_str(), stderr));
}

}  // namespace hetcast
