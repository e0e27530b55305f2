format: 1
# Cache rates and load latencies are those of a Quadro P6000 (MT4G).
family: maxwell
sm: {threads: 2048, blocks: 32, warp: 32, shared_memory: 96 KiB, sfu_per_cycle: 32}
latency_cycles:
  f32: 6
  f64: 48
  l1: {value: 90, origin: measured, spread: 12%}
  l2: {value: 232, origin: measured, spread: 12%}
  memory: {value: 413, origin: measured, spread: 12%}
l1: {size: 24 KiB, bytes_per_cycle: 64 B}
l2: {bytes_per_cycle: {value: 17 B, origin: measured, spread: 12%}}
# Memories of its day lose more to refresh and to turning the bus round.
memory: {efficiency: 0.77, read_efficiency: 0.8}
power: {vector_energy: 18}
launch: 2.5 us
spmv: {long_row: 150 ns}
