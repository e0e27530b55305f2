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
    return Access{.array = array,
                  .element = element,
                  .strides = {per_row * element.si(), element.si()},
                  .integer = array == columns};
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
          {.array = row_starts, .element = index, .strides = {index.si()}, .integer = true},
          {.array = y, .mode = AccessMode::write, .element = value, .strides = {value.si()}}}};

  return {.precision = spmv.precision,
          .loops = {{.trips = spmv.rows, .parallel = true},
                    {.trips = per_row, .trips_stddev = spmv.row_stddev}},
          .statements = {entry, row},
          .array_sizes = {spmv.nnz * value, spmv.nnz * index, spmv.cols * value,
                          (spmv.rows + 1) * index, spmv.rows * value}};
}

Flops flops_of(const LoopKernel& kernel) {
  Flops total;
  for (const Statement& statement : kernel.statements)
    total += flops_of(statement.operations) * executions(kernel, statement);
  return total;
}

LoopKernel as_loops(const RowNorm& norm) {
  const Bytes element = size_of(norm.precision);
  const auto along_row = [&](std::size_t array, AccessMode mode) {
    return Access{.array = array,
                  .mode = mode,
                  .element = element,
                  .strides = {norm.cols * element.si(), element.si()}};
  };
  // The maximum or the mean; the sum of exponentials or of squares; and the scaling.
  std::vector<Statement> passes(3);
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    passes[pass] = {.loops = {0, pass + 1}, .accesses = {along_row(0, AccessMode::read)}};
    passes[pass].operations[Operation::add] = 1;
    if (pass == 2) continue;
    passes[pass].chain[Operation::add] = 1;
    passes[pass].accumulators = 4;
  }
  passes[1].operations[norm.kind == RowNorm::Kind::softmax ? Operation::exp : Operation::fma] = 1;
  passes[1].vector_bits = 4096;  // a library has vector exponentials, at the widest width
  passes[2].operations[Operation::mul] = 1;
  passes[2].accesses.push_back(along_row(1, AccessMode::write));
  return {.precision = norm.precision,
          .loops = {{.trips = norm.rows, .parallel = true}, {norm.cols}, {norm.cols}, {norm.cols}},
          .statements = passes,
          .array_sizes = {norm.size(), norm.size()}};
}

LoopKernel elementwise_loop(Precision precision, double n, std::size_t inputs) {
  const Bytes element = size_of(precision);
  LoopKernel kernel{.precision = precision,
                    .loops = {{.trips = n, .parallel = true}},
                    .array_sizes = std::vector(inputs + 1, n * element)};
  Statement& body = kernel.statements.emplace_back(Statement{.loops = {0}});
  body.accesses.reserve(inputs + 1);
  for (std::size_t array = 0; array <= inputs; ++array) {
    body.accesses.push_back({.array = array,
                             .mode = array < inputs ? AccessMode::read : AccessMode::write,
                             .element = element,
                             .strides = {element.si()}});
  }
  body.operations[Operation::add] = std::max(1.0, static_cast<double>(inputs) - 1);
  return kernel;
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
