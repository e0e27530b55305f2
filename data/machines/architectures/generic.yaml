format: 1
# What any GPU starts from. The other files here say what differs, and ../fitted refines both.
family: generic
sm:
  blocks: 16
  shared_memory: 100 KiB
  shared_bytes_per_cycle: 128 B
  line_cycles: 1
  sfu_per_cycle: 16
  efficiency: {value: 0.95, spread: 8%}
latency_cycles: {f32: 4, f64: 8, sfu: 18, tensor: 32, shared: 30, l1: 33, l2: 230, memory: 600}
l1: {size: 128 KiB, usable: 0.8, bytes_per_cycle: 64 B}
l2: {usable: 1.1, bytes_per_cycle: 20 B}
l3: {usable: 1, bytes_per_cycle: 10 B}
memory:
  after_ecc: 1
  sector: 32 B
  efficiency: 0.88
  read_efficiency: 0.92
  strided_efficiency: 0.4
  gather_efficiency: 0.3
spread_atomics: 64
contended_atomics: 0.5
launch: 2 us
synchronize: 8 us
power: {vector_energy: 10, tensor_energy: 1}
gemm:
  vector: {efficiency: {f64: 0.88, f32: 0.88}, tile_cost: 0.2, startup: 20}
  tensor: {efficiency: {f64: 0.92, f32: 0.75, tf32: 0.82, f16: 0.82}, tile_cost: 0.4, startup: 100}
  batched_tile: 64
  wave_rounding: 0.7
  streaming: 0.9
  unaligned: 0.45
conv: {implicit: 0.75, fused_winograd: 0.6, winograd: 0.9, transforms: 0.7, setup: 5 us}
fft: {compute: 0.5, streaming: 0.95, strided: 0.15, crowding: 1, mixed_radix: 0.1}
spmv: {streaming: 0.8, row_bytes: 25, gather_bytes: 16, long_row: 8 ns, wide_rows: 64}
softmax: {streaming: 0.9, rows_per_sm: 6, row_cycles: 600}
layernorm: {streaming: 0.9, rows_per_sm: 12, row_cycles: 300}
