#include "model/kernel.hpp"

#include <algorithm>

namespace hetcast {

double executions(const LoopKernel& kernel, const Statement& statement) {
  double count = 1;
  for (const std::size_t loop : statement.loops) count *= kernel.loops[loop].trips;
  return count;
}

LoopKernel as_loops(const Spmv& spmv, double band) {
  enum Array : std::size_t { values, columns, x, row_starts, y };
  const Bytes value = size_of(spmv.precision);
  const Bytes index{4};
  const double per_row = spmv.nnz / spmv.rows;
  const auto along_entries = [&](Array array, Bytes element) {
    return Access{
        .array = array, .element = element, .strides = {per_row * element.si(), element.si()}};
  };

  Statement entry{.loops = {0, 1},
                  .accesses = {along_entries(values, value), along_entries(columns, index)}};
  entry.accesses.push_back({.array = x,
                            .element = value,
                            .strides = {(spmv.cols - band) / spmv.rows * value.si(), 0},
                            .pattern = Pattern::random,
                            .window = band * value});
  entry.operations[Operation::fma] = 1;
  entry.chain[Operation::fma] = 1;
  const Statement row{
      .loops = {0},
      .accesses = {
          {.array = row_starts, .element = index, .strides = {index.si()}},
          {.array = y, .mode = AccessMode::write, .element = value, .strides = {value.si()}}}};

  return {.precision = spmv.precision,
          .loops = {{.trips = spmv.rows, .parallel = true},
                    {.trips = per_row, .trips_stddev = spmv.row_stddev}},
          .statements = {entry, row},
          .array_sizes = {spmv.nnz * value, spmv.nnz * index, spmv.cols * value,
                          (spmv.rows + 1) * index, spmv.rows * value}};
}

LoopKernel as_loops(const Counts& counts) {
  const Bytes element = size_of(counts.precision);
  const double loads = counts.bytes / element;
  const double fmas = counts.flops.si() / 2;
  const double trips = std::max(1.0, loads > 0 ? loads : fmas);
  Statement body{.loops = {0}};
  if (loads > 0) body.accesses.push_back({.element = element, .strides = {element.si()}});
  body.operations[Operation::fma] = fmas / trips;
  return {.precision = counts.precision,
          .loops = {{.trips = trips, .parallel = true}},
          .statements = {body},
          .array_sizes = {counts.bytes}};
}

}  // namespace hetcast
