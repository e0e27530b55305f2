format: 1
workload: hpl
description: LU factorisation as HPL does it, with shrinking panels and look-ahead on a p x q grid
sizes: global
parameters:
  gpu_memory: {default: 0 B, from: gpu_memory}
  host_memory: {default: 64 GiB, from: host_memory}
  nb: "gpu_memory > 0 ? 768 : 256"
  n:
    # It fills the GPUs, unless they hold under an eighth of what the host does.
    default: "nb * ceil(sqrt(ranks * (8 * gpu_memory > host_memory ? 0.9 * gpu_memory : 0.7 * host_memory) / 8) / nb - 1)"
  p: grid(ranks, 2, 1)
  q: ceil(ranks / p)
let:
  on_gpu: gpu_memory > 0
  part: 8 * n^2 / ranks
  in_host: on_gpu && part > gpu_memory
  # The GPUs keep some of the matrix only if the hosts cannot hold it either.
  kept: "in_host ? (part > host_memory) * 0.9 * gpu_memory : part"
require:
  - that: p * q == ranks
    otherwise: p x q must be the number of ranks
arrays:
  a: {shape: ["max(nb, ceil(kept / part * n / q))", ceil(n / p)], temporary: true}
  host_part: {shape: ["max(1, ceil((1 - kept / part) * n / q))", ceil(n / p)], temporary: true}
steps:
  - repeat: ceil(n / nb)
    index: k
    samples: 8  # within about 1% of what 64 give
    let:
      width: min(nb, n - k * nb)
      rows: ceil((n - k * nb) / p)
      cols: max(1, ceil((n - k * nb - width) / q))
      streamed: in_host * max(0, 8 * rows * cols - kept)
    steps:
      - overlap:
          # Look-ahead hides the next panel behind the update, on GPUs altogether. On CPUs it
          # costs its column of ranks their cores, so each pays a q-th of it.
          - sequence:
              - repeat: "on_gpu ? 1 : 1 / q"
                steps:
                  # Halving the panel again and again gives products of ever less depth.
                  - for: [parts]
                    in: [1, 2, 4, 8, 16]
                    steps:
                      - kernel: factor the panel
                        on: cpu
                        call: gemm
                        with: {m: rows, n: ceil(width / parts / 2), k: ceil(width / parts / 2), batch: parts}
                        updates: host_part
              - repeat: width
                steps: [{collective: allreduce, name: find pivots, bytes: 16 * width, among: p, algorithm: recursive-doubling, on: cpu}]
              - {copy: move the panel, from: gpu, to: cpu, bytes: 16 * rows * width, when: 1 - in_host}
              - {message: send the panel, when: q > 1, bytes: 8 * rows * width, stride: p}
          - sequence:
              - kernel: swap rows
                when: 1 - in_host
                loops: [{index: j, to: cols, parallel: true}, {index: i, to: width, parallel: true}]
                updates: ["a[j][i]", {element: "a[j][random]", window: rows}]
              - {collective: allgather, name: spread the rows, bytes: 16 * width * cols, among: p}
              - {kernel: solve for U, call: gemm, with: {m: width, n: cols, k: ceil(width / 2)}, updates: a}
              - overlap:
                  - {kernel: update, call: gemm, with: {m: rows, n: cols, k: width}, updates: a, hybrid: in_host}
                  # A matrix in the host's memory passes through the GPU in every step.
                  - {copy: stream the matrix, from: cpu, to: gpu, bytes: streamed}
                  - {copy: stream it back, from: gpu, to: cpu, bytes: streamed}
