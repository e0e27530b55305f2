format: 1
# Cache rates and load latencies are those of a V100 (RRZE gpu-benches).
family: volta
sm: {threads: 2048, blocks: 32, warp: 32, shared_memory: 96 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 8
  l1: {value: 28, origin: measured, spread: 12%}
  l2: {value: 212, origin: measured, spread: 12%}
  memory: {value: 430, origin: measured, spread: 12%}
l1: {size: 128 KiB, bytes_per_cycle: {value: 126 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 22 B, origin: measured, spread: 12%}, usable: 1.3}
power: {vector_energy: 15, tensor_energy: 2.2}
