format: 1
workload: fft
description: a batch of 1-, 2- or 3-D Fourier transforms in place; nx is contiguous
sizes: global
parameters:
  nx: 1048576
  ny: 1
  nz: 1
  batch: 1
  real: false
  precision: f64
let:
  local: ceil(batch / ranks)
require:
  - that: ranks <= batch
    otherwise: each rank transforms whole members of the batch; raise batch, or use fewer ranks
arrays:
  values: {shape: [local, nz, ny, "real ? nx + 2 : 2 * nx"]}
steps:
  - kernel: transform
    call: fft
    with: {nx: nx, ny: ny, nz: nz, batch: local, real: real}
    updates: values
