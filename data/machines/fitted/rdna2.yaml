# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.862, spread: 6%}
  read_efficiency: {value: 0.846, spread: 6%}
power:
  vector_energy: {value: 13.7, spread: 20%}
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
    startup: {value: 98.2, spread: 20%}
  batched_tile: {value: 68.3, spread: 20%}
  wave_rounding: {value: 0.396, spread: 20%}
  streaming: {value: 0.911, spread: 6%}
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
  streaming: {value: 0.769, spread: 6%}
  row_bytes: {value: 30.7, spread: 20%}
  gather_bytes: {value: 2.88, spread: 20%}
  long_row: {value: 120 ns, spread: 20%}
  wide_rows: {value: 74.4, spread: 20%}
softmax:
  streaming: {value: 0.919, spread: 6%}
  rows_per_sm: {value: 14.2, spread: 20%}
  row_cycles: {value: 1275, spread: 20%}
layernorm:
  streaming: {value: 0.945, spread: 6%}
  rows_per_sm: {value: 30.1, spread: 20%}
  row_cycles: {value: 628, spread: 20%}
