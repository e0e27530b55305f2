# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.789, spread: 6%}
  read_efficiency: {value: 0.839, spread: 6%}
power:
  vector_energy: {value: 9.96, spread: 20%}
  tensor_energy: {value: 1.07, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.856, spread: 6%}
      f32: {value: 0.904, spread: 6%}
    tile_cost: {value: 0.178, spread: 20%}
    startup: {value: 9.12, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.01, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.872, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.23, spread: 20%}
    startup: {value: 102, spread: 20%}
  batched_tile: {value: 67.8, spread: 20%}
  wave_rounding: {value: 0.388, spread: 20%}
  streaming: {value: 0.912, spread: 6%}
conv:
  implicit: {value: 0.755, spread: 6%}
  fused_winograd: {value: 0.43, spread: 6%}
  winograd: {value: 0.774, spread: 6%}
  transforms: {value: 0.929, spread: 20%}
  setup: {value: 79.5 us, spread: 20%}
fft:
  compute: {value: 0.47, spread: 20%}
  streaming: {value: 0.966, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.03, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.77, spread: 6%}
  row_bytes: {value: 31.4, spread: 20%}
  gather_bytes: {value: 2.9, spread: 20%}
  long_row: {value: 121 ns, spread: 20%}
  wide_rows: {value: 71.9, spread: 20%}
softmax:
  streaming: {value: 0.868, spread: 6%}
  rows_per_sm: {value: 19.4, spread: 20%}
  row_cycles: {value: 1301, spread: 20%}
layernorm:
  streaming: {value: 0.964, spread: 6%}
  rows_per_sm: {value: 28, spread: 20%}
  row_cycles: {value: 634, spread: 20%}
