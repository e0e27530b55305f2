format: 1
# Cache rates and load latencies are those of an L40 (RRZE gpu-benches).
family: graphics
sm: {threads: 1536, blocks: 24, warp: 32, shared_memory: 100 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 48
  l1: {value: 34, origin: measured, spread: 12%}
  l2: {value: 274, origin: measured, spread: 12%}
  memory: {value: 624, origin: measured, spread: 12%}
l1: {size: 128 KiB, bytes_per_cycle: {value: 64 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 14 B, origin: measured, spread: 12%}, usable: 1.05}
# An FMA takes every issue slot, so loads cost f32 products a share of the peak.
gemm: {vector: {efficiency: {f32: 0.72}}}
power: {vector_energy: 5, tensor_energy: 1.2}
launch: 1.5 us
