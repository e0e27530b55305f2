format: 1
workload: jacobi3d
description: a 7-point Jacobi iteration on n^3 interior points
sizes: global
parameters:
  n: 256
  steps: 10
  precision: f64
let:
  px: grid(ranks, 3, 0)
  py: grid(ranks, 3, 1)
  pz: grid(ranks, 3, 2)
  nx: ceil(n / px)
  ny: ceil(n / py)
  nz: ceil(n / pz)
require:
  - that: px <= n
    otherwise: some ranks would get no points; raise n, or use a rank count with smaller factors
arrays:
  u: {shape: [nx + 2, ny + 2, nz + 2]}
  next: {shape: [nx + 2, ny + 2, nz + 2]}
steps:
  - repeat: steps
    steps:
      - halo: halo exchange
        grid: [px, py, pz]
        faces: [ny * nz * sizeof(precision), nx * nz * sizeof(precision), nx * ny * sizeof(precision)]
      - kernel: sweep
        loops:
          - {index: i, from: 1, to: nx + 1, parallel: true}
          - {index: j, from: 1, to: ny + 1, parallel: true}
          - {index: k, from: 1, to: nz + 1, parallel: true}
        reads: u[i-1][j][k], u[i+1][j][k], u[i][j-1][k], u[i][j+1][k], u[i][j][k-1], u[i][j][k+1]
        writes: next[i][j][k]
        operations: {add: 5, mul: 1}
