format: 1
workload: layernorm
description: layer normalisation along each row of a matrix
sizes: global
parameters:
  rows: 8192
  cols: 1024
  precision: f64
let:
  local: ceil(rows / ranks)
arrays:
  input: {shape: [local, cols]}
  output: {shape: [local, cols]}
steps:
  - kernel: layernorm
    call: layernorm
    with: {rows: local, cols: cols}
    reads: input
    writes: output
