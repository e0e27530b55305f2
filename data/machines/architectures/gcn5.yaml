format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: cdna
sm: {threads: 2560, blocks: 40, warp: 64, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 8
  f64: 8
  l1: 133
  l2: 270
  memory: 620
l1: {size: 16 KiB, bytes_per_cycle: 58 B}
l2: {bytes_per_cycle: 15 B}
memory: {sector: 64 B}
power: {vector_energy: 18}
launch: 4 us
spmv: {long_row: 100 ns}
