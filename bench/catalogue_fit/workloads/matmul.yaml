format: 1
workload: matmul
description: a thread for each element, with x along a row or, if strided, down a column
parameters: {n: 1024, side: 16, registers: 16, strided: false, precision: f32}
arrays:
  a: {shape: [n, n]}
  b: {shape: [n, n]}
  c: {shape: [n, n]}
steps:
  - kernel: multiply
    gpu: {block: [side, side], registers: registers}
    loops:
      - {index: y, to: n, parallel: true}
      - {index: x, to: n, parallel: true}
      - {index: k, to: n}
    reads: a[strided * x + (1 - strided) * y][k], b[k][strided * y + (1 - strided) * x]
    writes: c[strided * x + (1 - strided) * y][strided * y + (1 - strided) * x]
    operations: {fma: 1}
    chain: {fma: 1}
