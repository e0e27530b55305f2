format: 1
workload: fft
description: a batch of 1-, 2- or 3-D Fourier transforms in place; nx is contiguous
sizes: global
gpus: 1
parameters:
  nx: 1048576
  ny: 1
  nz: 1
  batch: 1
  real: false
  precision: f64
let:
  # More ranks than transforms share each one: in slabs while they can, and then in pencils.
  shared: ranks > batch
  p: "shared == 0 || nz == 1 ? ranks : ranks <= min(nx, nz) ? 1 : grid(ranks, 2, 1)"
  q: ranks / p
  reals: "real ? nx + 2 : 2 * nx"
  local: "shared ? ceil(batch * reals * ny * nz / ranks) : ceil(batch / ranks) * reals * ny * nz"
require:
  - that: ranks <= batch || (p <= min(nx, ny) && q <= min(ny, nz))
    otherwise: some ranks would get no line to transform; raise batch, ny or nz, or use fewer ranks
arrays:
  values: {shape: [local]}
steps:
  - kernel: transform
    when: 1 - shared
    call: fft
    with: {nx: nx, ny: ny, nz: nz, batch: ceil(batch / ranks), real: real}
    updates: values
  - when: shared
    for: [length, is_real, among, stride]
    in: [[nx, real, p, 1], [ny, 0, q, p], [nz, 0, 1, 1]]
    steps:
      - kernel: transform lines
        when: length > 1
        call: fft
        with: {nx: length, batch: ceil(local / length / (2 - is_real)), real: is_real}
        updates: values
      - {kernel: pack and unpack, when: among > 1, call: elementwise, with: {n: 2 * local}, updates: values}
      - {collective: alltoall, name: transpose, bytes: local * sizeof(precision), among: among, stride: stride}
