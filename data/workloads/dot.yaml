format: 1
workload: dot
description: the sum of a[i] * b[i]
sizes: global
gpus: 1
parameters:
  n: 1e7
  precision: f64
let:
  local: ceil(n / ranks)
arrays:
  a: {shape: [local]}
  b: {shape: [local]}
steps:
  - kernel: dot
    loops: [{index: i, to: local, parallel: true}]
    reads: a[i], b[i]
    operations: {fma: 1}
    chain: {fma: 1}
    accumulators: 4
  - collective: allreduce
    bytes: sizeof(precision)
