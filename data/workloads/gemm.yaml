format: 1
workload: gemm
description: C = op(A) op(B) by the BLAS, column-major; on several ranks, SUMMA
sizes: global
gpus: 1
parameters:
  m: 4096
  n: 4096
  k: 4096
  batch: 1
  trans_a: false
  trans_b: false
  precision: f64
let:
  p: grid(ranks, 2, 0)
  q: ranks / p
  rows: ceil(m / p)
  cols: ceil(n / q)
arrays:
  a: {shape: [batch, rows, ceil(k / q)]}
  b: {shape: [batch, ceil(k / p), cols]}
  c: {shape: [batch, rows, cols]}
steps:
  - collective: allgather
    name: panels of A
    when: q > 1
    bytes: batch * rows * k * sizeof(precision)
    among: q
    stride: p
  - collective: allgather
    name: panels of B
    when: p > 1
    bytes: batch * k * cols * sizeof(precision)
    among: p
  - kernel: multiply
    call: gemm
    with: {m: rows, n: cols, k: k, batch: batch, trans_a: trans_a, trans_b: trans_b}
    reads: a, b
    writes: c
