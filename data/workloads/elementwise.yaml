format: 1
workload: elementwise
description: one operation on each element of some arrays, into another
sizes: global
parameters:
  n: 1e7
  inputs: {default: 2, min: 0, description: arrays read}
  precision: f64
let:
  local: ceil(n / ranks)
arrays:
  input: {shape: [inputs, local]}
  output: {shape: [local]}
steps:
  - kernel: apply
    call: elementwise
    with: {n: local, inputs: inputs}
    reads: input
    writes: output
