format: 1
workload: spmv
description: y = A x for a CSR matrix with 32-bit indices
sizes: global
gpus: 1
parameters:
  rows: 1e6
  cols: rows
  nnz: rows * min(cols, 16)
  row_stddev: {default: 0, kind: number, description: of the entries in a row}
  row_max:
    default: min(cols, nnz, ceil(nnz / rows + 3 * row_stddev))
    description: the most entries in a row
  band: {default: 0, description: "the columns over which a row's entries scatter; 0 if unknown"}
  precision: f64
let:
  local_rows: ceil(rows / ranks)
  local_nnz: max(row_max, ceil(nnz / ranks))
  # Without a band, any rank may need any part of x.
  local_cols: "band > 0 ? min(cols, ceil(cols / ranks) + band) : cols"
  banded: ranks > 1 && band > 0 && band <= cols / ranks
require:
  - that: nnz <= rows * cols
    otherwise: a matrix has at most rows x cols entries; lower nnz
  - that: row_max <= nnz && row_max * rows >= nnz
    otherwise: row_max lies between the mean row length and nnz; correct it, or leave it out
arrays:
  values: {shape: [local_nnz]}
  columns: {shape: [local_nnz], type: i32}
  row_starts: {shape: [local_rows + 1], type: i32}
  x: {shape: [local_cols]}
  y: {shape: [local_rows]}
steps:
  - repeat: banded
    steps:
      - halo: edges of x
        grid: [ranks]
        faces: [band / 2 * sizeof(precision)]
  - repeat: 1 - banded
    steps:
      - collective: allgather
        name: gather x
        bytes: cols * sizeof(precision)
  - kernel: multiply
    call: spmv
    with:
      rows: local_rows
      cols: local_cols
      nnz: local_nnz
      row_max: row_max
      row_stddev: row_stddev
      band: band
    reads: values, columns, row_starts, x
    writes: y
