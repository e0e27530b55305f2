format: 1
# Cache rates and load latencies are those of an MI100 (RRZE gpu-benches).
family: cdna
sm: {threads: 2560, blocks: 40, warp: 64, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 8
  f64: 8
  l1: {value: 133, origin: measured, spread: 12%}
  l2: {value: 266, origin: measured, spread: 12%}
  memory: {value: 620, origin: measured, spread: 12%}
l1: {size: 16 KiB, bytes_per_cycle: {value: 58 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 14 B, origin: measured, spread: 12%}, usable: 1.3}
memory: {sector: 64 B}
power: {vector_energy: 12, tensor_energy: 1.6}
launch: 4 us
spmv: {long_row: 100 ns}
