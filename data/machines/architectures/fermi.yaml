format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: early
sm: {threads: 1536, blocks: 8, warp: 32, shared_memory: 48 KiB, sfu_per_cycle: 4}
latency_cycles:
  f32: 18
  f64: 22
  l1: 80
  l2: 300
  memory: 700
l1: {size: 48 KiB, bytes_per_cycle: 64 B}
l2: {bytes_per_cycle: 9 B}
# Memories of its day lose more to refresh and to turning the bus round.
memory: {efficiency: 0.77, read_efficiency: 0.8}
power: {vector_energy: 190}
gemm: {vector: {efficiency: {f64: 0.65, f32: 0.65}}}
launch: 4 us
spmv: {long_row: 150 ns}
spread_atomics: 8
