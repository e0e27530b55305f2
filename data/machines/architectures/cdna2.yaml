format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: cdna
sm: {threads: 2048, blocks: 32, warp: 64, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 8
  f64: 8
  l1: 125
  l2: 240
  memory: 650
l1: {size: 16 KiB, bytes_per_cycle: 58 B}
l2: {bytes_per_cycle: 22 B}
memory: {sector: 64 B}
power: {vector_energy: 11, tensor_energy: 1.6}
launch: 3.5 us
spmv: {long_row: 100 ns}
