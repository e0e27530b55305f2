format: 1
workload: heat2d
description: a five-point stencil whose halo exchange overlaps the interior
sizes: global
parameters:
  nx: 8192
  ny: 8192
  steps: 1000
  precision: f64
let:
  px: grid(ranks, 2, 0)
  py: grid(ranks, 2, 1)
  rows: ceil(nx / px)
  cols: ceil(ny / py)
arrays:
  u: {shape: [rows + 2, cols + 2]}
  next: {shape: [rows + 2, cols + 2]}
steps:
  - repeat: steps
    steps:
      - overlap:
          - halo: edges
            grid: [px, py]
            faces: [cols * sizeof(precision), rows * sizeof(precision)]
          - kernel: diffuse
            loops:
              - {index: i, from: 1, to: rows + 1, parallel: true}
              - {index: j, from: 1, to: cols + 1, parallel: true}
            reads: u[i][j], u[i-1][j], u[i+1][j], u[i][j-1], u[i][j+1]
            writes: next[i][j]
            operations: {add: 3, mul: 1, fma: 1}
      - collective: allreduce
        name: residual
        bytes: sizeof(precision)
