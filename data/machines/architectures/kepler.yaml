format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: early
sm: {threads: 2048, blocks: 16, warp: 32, shared_memory: 48 KiB, sfu_per_cycle: 32}
latency_cycles:
  f32: 9
  f64: 10
  l1: 110
  l2: 220
  memory: 450
l1: {size: 16 KiB, bytes_per_cycle: 128 B}
l2: {bytes_per_cycle: 24 B}
# Memories of its day lose more to refresh and to turning the bus round.
memory: {efficiency: 0.77, read_efficiency: 0.8}
power: {vector_energy: 45}
gemm: {vector: {efficiency: {f32: 0.7}}}
launch: 3.5 us
spmv: {long_row: 150 ns}
spread_atomics: 32
