format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: graphics
sm: {threads: 1536, blocks: 24, warp: 32, shared_memory: 100 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 48
  l1: 34
  l2: 300
  memory: 700
l1: {size: 128 KiB, bytes_per_cycle: 64 B}
l2: {bytes_per_cycle: 16 B, usable: 1.05}
# An FMA takes every issue slot, so loads cost f32 products a share of the peak.
gemm: {vector: {efficiency: {f32: 0.72}}}
power: {vector_energy: 5, tensor_energy: 1.2}
launch: 1.5 us
