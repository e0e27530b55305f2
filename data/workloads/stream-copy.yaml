format: 1
workload: stream-copy
description: a[i] = b[i]
sizes: global
parameters:
  n: 1e7
  precision: f64
let:
  local: ceil(n / ranks)
arrays:
  a: {shape: [local]}
  b: {shape: [local]}
steps:
  - kernel: copy
    loops: [{index: i, to: local, parallel: true}]
    reads: b[i]
    writes: a[i]
