format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: hopper
sm: {threads: 2048, blocks: 32, warp: 32, shared_memory: 228 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 4
  f64: 8
  l1: 32
  l2: 300
  memory: 800
l1: {size: 256 KiB, bytes_per_cycle: 128 B}
l2: {bytes_per_cycle: 45 B, usable: 0.9}
power: {vector_energy: 9, tensor_energy: 0.55}
launch: 2.2 us
switch_reduction: true
