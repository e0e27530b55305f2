format: 1
# There are no microbenchmarks of it here, so cache rates and latencies follow its relatives.
family: rdna
sm: {threads: 1024, blocks: 32, warp: 32, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 5
  f64: 32
  l1: 73
  l2: 221
  memory: 800
l1: {size: 32 KiB, bytes_per_cycle: 128 B}
l2: {bytes_per_cycle: 20 B, usable: 1.6}
memory: {sector: 64 B}
power: {vector_energy: 6, tensor_energy: 2.5}
launch: 3 us
spmv: {long_row: 100 ns}
