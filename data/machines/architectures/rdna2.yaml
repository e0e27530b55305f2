format: 1
# Cache rates and load latencies are those of an RX 6900 XT (RRZE gpu-benches), but for the memory's latency.
family: rdna
sm: {threads: 1024, blocks: 32, warp: 32, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 5
  f64: 32
  l1: {value: 73, origin: measured, spread: 12%}
  l2: {value: 221, origin: measured, spread: 12%}
  memory: 800
l1: {size: 16 KiB, bytes_per_cycle: {value: 128 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 20 B, origin: measured, spread: 12%}, usable: 1.6}
l3: {bytes_per_cycle: {value: 11 B, origin: measured, spread: 12%}}
memory: {sector: 64 B}
power: {vector_energy: 11}
launch: 3 us
spmv: {long_row: 100 ns}
