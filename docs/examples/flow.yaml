format: 1
workload: flow
description: whole time steps of the functions in flow.c, with a check that stays on the host
sizes: global
parameters:
  n: 4096
  outputs: 10
let:
  rows: ceil(n / ranks) + 2
arrays:
  rho: {shape: [rows, n]}
  energy: {shape: [rows, n]}
  p: {shape: [rows, n], temporary: true}
steps:
  - repeat: outputs
    steps:
      - repeat: 20
        steps:
          - {kernel: pressure, source: flow.c, with: {rows: rows, cols: n}, arrays: {density: rho}}
          - {halo: edges of p, grid: [ranks], faces: [8 * n]}
          - {kernel: advance, source: flow.c, with: {rows: rows, cols: n}, arrays: {density: rho}}
          - {kernel: chemistry, source: flow.c, with: {cells: rows * n}, arrays: {density: rho}}
      - {kernel: mass, source: flow.c, on: cpu, with: {cells: rows * n}, arrays: {density: rho}}
      - {collective: allreduce, bytes: 8}
