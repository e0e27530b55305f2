format: 1
workload: stream-triad
description: a[i] = b[i] + s * c[i]
sizes: global
parameters:
  n: 1e7
  precision: f64
let:
  local: ceil(n / ranks)
arrays:
  a: {shape: [local]}
  b: {shape: [local]}
  c: {shape: [local]}
steps:
  - kernel: triad
    loops: [{index: i, to: local, parallel: true}]
    reads: b[i], c[i]
    writes: a[i]
    operations: {fma: 1}
