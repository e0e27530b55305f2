format: 1
# Cache rates and load latencies are those of a GH200 and an H100 (RRZE gpu-benches).
family: hopper
sm: {threads: 2048, blocks: 32, warp: 32, shared_memory: 228 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 8
  l1: {value: 32, origin: measured, spread: 12%}
  l2: {value: 280, origin: measured, spread: 12%}
  memory: {value: 685, origin: measured, spread: 12%}
l1: {size: 256 KiB, bytes_per_cycle: 128 B}
l2: {bytes_per_cycle: {value: 32 B, origin: measured, spread: 12%}, usable: 0.9}
# An FMA takes every issue slot, so loads cost f32 products a share of the peak.
gemm: {vector: {efficiency: {f32: 0.72}}}
power: {vector_energy: 9, tensor_energy: 0.75}
launch: 2.2 us
switch_reduction: true
