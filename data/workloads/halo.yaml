format: 1
workload: halo
description: each rank swaps a face with its neighbours on a grid of one to three dimensions
parameters:
  bytes: 1 MiB
  dimensions: 3
  periodic: false
  steps: 1
require:
  - that: dimensions <= 3
    otherwise: give one to three dimensions
let:
  px: grid(ranks, dimensions, 0)
  py: grid(ranks / px, max(1, dimensions - 1), 0)
steps:
  - repeat: steps
    steps:
      - {halo: halo exchange, grid: [px, py, ranks / px / py], faces: [bytes, bytes, bytes], periodic: periodic}
