format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: maxwell
sm: {threads: 2048, blocks: 32, warp: 32, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 6
  f64: 8
  l1: 90
  l2: 230
  memory: 420
l1: {size: 24 KiB, bytes_per_cycle: 64 B}
l2: {bytes_per_cycle: 18 B}
# Memories of its day lose more to refresh and to turning the bus round.
memory: {efficiency: 0.77, read_efficiency: 0.8}
power: {vector_energy: 22}
launch: 2.5 us
spmv: {long_row: 150 ns}
