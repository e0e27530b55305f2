format: 1
workload: npb-cg
description: the NAS CG benchmark, 25 iterations at a time on a random matrix over a grid of ranks
sizes: global
parameters:
  class: {default: A, choices: [S, W, A, B, C, D, E]}
let:
  n: "class == 0 ? 1400 : class == 1 ? 7000 : class == 2 ? 14000 : class == 3 ? 75000 : class == 4 ? 150000 : class == 5 ? 1.5e6 : 9e6"
  nonzer: "class == 0 ? 7 : class == 1 ? 8 : class == 2 ? 11 : class == 3 ? 13 : class == 4 ? 15 : class == 5 ? 21 : 26"
  outer: "class <= 2 ? 15 : class <= 4 ? 75 : 100"
  row_length: nonzer * (nonzer + 1) + 1
  grid_rows: 2^floor(log2(ranks) / 2 + 0.01)
  grid_cols: ranks / grid_rows
  rows: ceil(n / grid_rows)
  cols: ceil(n / grid_cols)
  nnz: ceil(rows * row_length / grid_cols)
require:
  - that: 2^rint(log2(ranks)) == ranks && grid_cols <= n
    otherwise: the ranks must be a power of two
arrays:
  values: {shape: [nnz]}
  columns: {shape: [nnz], type: i32}
  row_starts: {shape: [rows + 1], type: i32}
  w: {shape: [rows], temporary: true}
  p: {shape: [cols]}
  q: {shape: [cols], temporary: true}
  r: {shape: [cols], temporary: true}
  z: {shape: [cols]}
steps:
  # The 26th product of each round is for the residual.
  - repeat: 26 * outer
    steps:
      - kernel: multiply
        call: spmv
        with: {rows: rows, cols: cols, nnz: nnz, band: cols}
        reads: values, columns, row_starts, p
        writes: w
      - {collective: allreduce, name: sum along rows, bytes: 8 * rows, among: grid_cols}
      - {kernel: transpose, when: grid_rows == 1, call: elementwise, with: {n: cols}, reads: w, writes: q}
      - {message: transpose, when: grid_rows > 1, bytes: 8 * cols, stride: ranks / 2}
      - kernel: dot p q
        loops: [{index: i, to: cols, parallel: true}]
        reads: p[i], q[i]
        operations: {fma: 1}
        chain: {fma: 1}
        accumulators: 1
      - {collective: allreduce, name: sum p q, bytes: 8, among: grid_cols}
      - kernel: update z and r
        loops: [{index: i, to: cols, parallel: true}]
        reads: p[i], q[i]
        updates: z[i], r[i]
        operations: {fma: 3}
        chain: {fma: 1}
        accumulators: 1
      - {collective: allreduce, name: sum r r, bytes: 8, among: grid_cols}
      - kernel: update p
        loops: [{index: i, to: cols, parallel: true}]
        reads: r[i]
        updates: p[i]
        operations: {fma: 1}
