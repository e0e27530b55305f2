format: 1
# Cache rates and load latencies are those of an MI300A and an MI300X (RRZE gpu-benches).
family: cdna
sm: {threads: 2048, blocks: 32, warp: 64, shared_memory: 64 KiB, sfu_per_cycle: 16}
latency_cycles:
  f32: 8
  f64: 8
  l1: {value: 118, origin: measured, spread: 12%}
  l2: {value: 213, origin: measured, spread: 12%}
  memory: {value: 850, origin: measured, spread: 12%}
l1: {size: 32 KiB, bytes_per_cycle: {value: 61 B, origin: measured, spread: 12%}}
l2: {bytes_per_cycle: {value: 21 B, origin: measured, spread: 12%}, usable: 0.7}
l3: {bytes_per_cycle: {value: 8 B, origin: measured, spread: 12%}}
memory: {sector: 64 B}
power: {vector_energy: 8, tensor_energy: 1.0}
launch: 3.5 us
spmv: {long_row: 100 ns}
