format: 1
# Cache rates and load latencies are those of an A40 (RRZE gpu-benches).
family: graphics
sm: {threads: 1536, blocks: 16, warp: 32, shared_memory: 100 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 48
  l1: {value: 33, origin: measured, spread: 12%}
  l2: {value: 250, origin: measured, spread: 12%}
  memory: {value: 550, origin: measured, spread: 12%}
l1: {size: 128 KiB, bytes_per_cycle: {value: 64 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 18 B, origin: measured, spread: 12%}, usable: 1.3}
# An FMA takes every issue slot, so loads cost f32 products a share of the peak.
gemm: {vector: {efficiency: {f32: 0.72}}}
power: {vector_energy: 8, tensor_energy: 1.8}
