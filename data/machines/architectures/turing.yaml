format: 1
# Cache rates and load latencies are those of an RTX 2080 Ti (MT4G).
family: volta
sm: {threads: 1024, blocks: 16, warp: 32, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 48
  l1: {value: 32, origin: measured, spread: 12%}
  l2: {value: 177, origin: measured, spread: 12%}
  memory: {value: 484, origin: measured, spread: 12%}
l1: {size: 64 KiB, bytes_per_cycle: 64 B}
l2: {bytes_per_cycle: {value: 13 B, origin: measured, spread: 12%}}
power: {vector_energy: 15, tensor_energy: 2.2}
