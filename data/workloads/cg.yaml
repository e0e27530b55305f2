format: 1
workload: cg
description: iterations of the conjugate gradient method on a CSR matrix
sizes: global
matrix: true
parameters:
  rows: 1e6
  cols: rows
  nnz: rows * min(cols, 16)
  row_stddev: {default: 0, kind: number, description: of the entries in a row}
  row_max:
    default: min(cols, nnz, ceil(nnz / rows + 3 * row_stddev))
    description: the most entries in a row
  band: {default: 0, description: "the columns over which a row's entries scatter; 0 if unknown"}
  reach: {default: band, min: 0, description: "the width about the diagonal that holds the entries, which sets the halo"}
  iterations: 100
  complex: false
  precision: f64
let:
  # A complex matrix is taken as the real one that moves as many bytes.
  wide: 1 + complex
  heavy: (wide * sizeof(precision) + 4) / (sizeof(precision) + 4)
  local_rows: wide * ceil(rows / ranks)
  local_nnz: ceil(heavy * max(row_max, ceil(nnz / ranks)))
  # Without a reach, any rank may need any part of x.
  local_cols: "wide * (reach > 0 ? min(cols, ceil(cols / ranks) + reach) : cols)"
  banded: ranks > 1 && reach > 0 && reach <= cols / 2
require:
  - that: rows == cols
    otherwise: the method needs a square matrix
  - that: nnz <= rows * cols
    otherwise: a matrix has at most rows x cols entries; lower nnz
  - that: row_max <= nnz && row_max * rows >= nnz
    otherwise: row_max lies between the mean row length and nnz; correct it, or leave it out
arrays:
  values: {shape: [local_nnz]}
  columns: {shape: [local_nnz], type: i32}
  row_starts: {shape: [local_rows + 1], type: i32}
  p: {shape: [local_cols]}
  q: {shape: [local_rows], temporary: true}
  r: {shape: [local_rows]}
  z: {shape: [local_rows]}
steps:
  - repeat: iterations
    steps:
      - {halo: edges of p, when: banded, grid: [ranks], faces: [wide * reach / 2 * sizeof(precision)]}
      - {collective: allgather, name: gather p, when: 1 - banded, bytes: wide * cols * sizeof(precision)}
      - kernel: multiply
        call: spmv
        with:
          rows: local_rows
          cols: local_cols
          nnz: local_nnz
          row_max: row_max
          row_stddev: row_stddev
          band: wide * band
        reads: values, columns, row_starts, p
        writes: q
      - kernel: dot p q
        loops: [{index: i, to: local_rows, parallel: true}]
        reads: p[i], q[i]
        operations: {fma: 1}
        chain: {fma: 1}
        accumulators: 1
      - {collective: allreduce, name: sum p q, bytes: 8}
      - kernel: update z and r
        loops: [{index: i, to: local_rows, parallel: true}]
        reads: p[i], q[i]
        updates: z[i], r[i]
        operations: {fma: 3}
        chain: {fma: 1}
        accumulators: 1
      - {collective: allreduce, name: sum r r, bytes: 8}
      - kernel: update p
        loops: [{index: i, to: local_rows, parallel: true}]
        reads: r[i]
        updates: p[i]
        operations: {fma: 1}
