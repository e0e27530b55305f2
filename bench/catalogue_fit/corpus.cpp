#include "bench/catalogue_fit/corpus.hpp"

#include <algorithm>

#include "formats/catalogue.hpp"
#include "formats/files.hpp"
#include "formats/gpu_file.hpp"
#include "model/quantity_text.hpp"
#include "model/text.hpp"
#include "predict/prediction.hpp"

namespace hetcast {
namespace {

std::string family_of(const std::string& workload) {
  if (workload.ends_with(".yaml")) return "loop nests";
  if (workload.starts_with("stream") || workload == "dot") return "streams";
  return workload == "softmax" || workload == "layernorm" || workload == "elementwise"
             ? "elementwise, softmax, layernorm"
             : workload;
}

std::string cell(const CasesFile& file, const CsvRow& row, std::string_view column) {
  return row.cells.at(
      static_cast<std::size_t>(std::ranges::find(file.columns, column) - file.columns.begin()));
}

/// The reader finds a header by its workload column. These tables start with a machine instead.
CasesFile read_table(const std::filesystem::path& file) {
  return parse_cases(
      "workload" + read_text(file, 4 * mebibyte).substr(std::string_view("machine").size()), file);
}

}  // namespace

Forecast PublishedTiming::predict(Model model) const {
  return forecast({*workload, arguments, *target, model});
}

Corpus::Corpus(const std::filesystem::path& folder) {
  for (const char* source : {"aiconfigurator-gemm", "amaris-kernels", "cocopelia-gemm",
                             "gemmul8-gemm", "ginkgo-blas", "ginkgo-spmv", "neusight-ops",
                             "pyvkfft-cufft", "rrze-microbench", "turbofft-cufft", "vidur-fp16"}) {
    add_cases(folder / source / "cases.csv");
  }
  add_nests(folder / "amaris-kernels/kernels.csv");
  add_bandwidths(folder / "rrze-microbench/stream_occupancy.csv", "scale_gbs", "stream-copy");
  add_bandwidths(folder / "rrze-microbench/stream_occupancy.csv", "triad_gbs", "stream-triad");
  add_bandwidths(folder / "clpeak-peaks/peaks.csv", "memory_gbs", "dot");
}

void Corpus::add(const std::string& source, const std::string& gpu, const std::string& workload,
                 const std::vector<std::string>& definitions, Seconds measured) {
  if (!workloads_.contains(workload)) workloads_.emplace(workload, load_workload(workload));
  if (!machines.contains(gpu)) {
    const auto machine = machines[gpu] = std::make_shared<Machine>(load_machine({.machine = gpu}));
    Gpu& device = machine->nodes[0].gpus[0] =
        read_gpu(find_document(gpu, {Shelf::gpus}, "GPU"), Constants::prior);
    // Some cases ran on a larger card of the same name.
    device.memory.size.si *= 4;
    targets_.emplace(gpu, place(machine, {}, workloads_.at(workload)));
  }
  timings.push_back({source, gpu, family_of(workload), &workloads_.at(workload),
                     parse_definitions(workloads_.at(workload), definitions), &targets_.at(gpu),
                     measured});
}

void Corpus::add_cases(const std::filesystem::path& file) {
  const CasesFile cases = read_cases(file);
  for (const CsvRow& row : cases.rows) {
    std::vector<std::string> definitions;
    for (std::size_t i = 3; i < row.cells.size(); ++i) {
      if (!row.cells[i].empty()) definitions.push_back(cases.columns[i] + "=" + row.cells[i]);
    }
    add(file.parent_path().filename(), cell(cases, row, "machine"), cell(cases, row, "workload"),
        definitions,
        Seconds{parse_quantity(cell(cases, row, "measured_seconds"), Dimension::number)});
  }
}

/// The hand-written kernels that use no shared memory, which a loop nest can describe.
void Corpus::add_nests(const std::filesystem::path& file) {
  const CasesFile table = read_table(file);
  for (const CsvRow& row : table.rows) {
    const std::string kernel = cell(table, row, "kernel");
    if (!kernel.starts_with("matadd") && !kernel.starts_with("matmul-global")) continue;
    add(file.parent_path().filename(), row.cells[0],
        fmt::format("{}/{}.yaml", HETCAST_NESTS, split(kernel, '-')[0]),
        {"n=" + cell(table, row, "n"), "side=" + cell(table, row, "block_x"),
         "registers=" + cell(table, row, "registers_per_thread"),
         fmt::format("strided={}", kernel.ends_with("strided"))},
        Seconds{parse_quantity(cell(table, row, "measured_seconds"), Dimension::number)});
  }
}

/// Each GPU's best rate in `column`, as the time of a `workload` far larger than any cache.
void Corpus::add_bandwidths(const std::filesystem::path& file, const std::string& column,
                            const std::string& workload) {
  const CasesFile table = read_table(file);
  std::map<std::string, double> best;
  for (const CsvRow& row : table.rows)
    best[row.cells[0]] =
        std::max(best[row.cells[0]], plain_number(cell(table, row, column)).value_or(0));
  for (const auto& [gpu, rate] : best) {
    add(file.stem(), gpu, workload, {"n=2e8"},
        Bytes{2e8 * (workload == "stream-triad" ? 24 : 16)} / (rate * gigabyte_per_second));
    timings.back().family.clear();
  }
}

}  // namespace hetcast
