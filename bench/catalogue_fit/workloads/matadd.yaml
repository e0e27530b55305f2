format: 1
workload: matadd
description: a thread for each element, with x along a row or, if strided, down a column
parameters: {n: 1024, side: 16, registers: 16, strided: false, precision: f32}
arrays:
  a: {shape: [n, n]}
  b: {shape: [n, n]}
  c: {shape: [n, n]}
steps:
  - kernel: add
    gpu: {block: [side, side], registers: registers}
    loops:
      - {index: y, to: n, parallel: true}
      - {index: x, to: n, parallel: true}
    reads:
      - a[strided * x + (1 - strided) * y][strided * y + (1 - strided) * x]
      - b[strided * x + (1 - strided) * y][strided * y + (1 - strided) * x]
    writes: c[strided * x + (1 - strided) * y][strided * y + (1 - strided) * x]
    operations: {add: 1}
