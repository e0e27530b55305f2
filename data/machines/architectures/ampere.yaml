format: 1
# Cache rates and load latencies are those of an A100 (RRZE gpu-benches).
family: volta
sm: {threads: 2048, blocks: 32, warp: 32, shared_memory: 164 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 8
  l1: {value: 33, origin: measured, spread: 12%}
  l2: {value: 206, origin: measured, spread: 12%}
  memory: {value: 552, origin: measured, spread: 12%}
l1: {size: 192 KiB, bytes_per_cycle: {value: 126 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 30 B, origin: measured, spread: 12%}, usable: 0.85}
power: {vector_energy: 14, tensor_energy: 1.1}
