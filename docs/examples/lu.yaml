format: 1
workload: lu
description: an outline of HPL, with shrinking panels and look-ahead on a p x q grid
sizes: global
parameters:
  n: 100000
  nb: 512
let:
  p: grid(ranks, 2, 1)
  q: grid(ranks, 2, 0)
arrays:
  a: {shape: [ceil(n / p), ceil(n / q)]}
  panel: {shape: [ceil(n / p), nb], temporary: true}
steps:
  - repeat: floor(n / nb)
    index: k
    steps:
      - collective: allgather
        name: swap rows
        bytes: 8 * nb * (n - k * nb) / q
        among: p
      - overlap:
          - sequence:
              - kernel: factor the next panel
                on: cpu
                flops: (n - k * nb) / p * nb^2
                bytes: 8 * (n - k * nb) / p * nb
                updates: panel
              - collective: broadcast
                name: send the panel
                bytes: 8 * nb * (n - k * nb) / p
                among: q
                stride: p
          - kernel: update
            call: gemm
            with: {m: ceil((n - (k + 1) * nb) / p), n: ceil((n - (k + 1) * nb) / q), k: nb}
            reads: panel
            updates: a
