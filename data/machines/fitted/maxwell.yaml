# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.761, spread: 6%}
  read_efficiency: {value: 0.806, spread: 6%}
power:
  vector_energy: {value: 38.5, spread: 20%}
  tensor_energy: {value: 1.07, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.856, spread: 6%}
      f32: {value: 0.893, spread: 6%}
    tile_cost: {value: 0.181, spread: 20%}
    startup: {value: 8.7, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.01, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.872, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.23, spread: 20%}
    startup: {value: 98.2, spread: 20%}
  batched_tile: {value: 72.2, spread: 20%}
  wave_rounding: {value: 0.414, spread: 20%}
  streaming: {value: 0.913, spread: 6%}
conv:
  implicit: {value: 0.752, spread: 6%}
  fused_winograd: {value: 0.428, spread: 6%}
  winograd: {value: 0.768, spread: 6%}
  transforms: {value: 0.906, spread: 20%}
  setup: {value: 88.4 us, spread: 20%}
fft:
  compute: {value: 0.47, spread: 20%}
  streaming: {value: 0.966, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.03, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.778, spread: 6%}
  row_bytes: {value: 29, spread: 20%}
  gather_bytes: {value: 2.8, spread: 20%}
  long_row: {value: 179 ns, spread: 20%}
  wide_rows: {value: 75, spread: 20%}
softmax:
  streaming: {value: 0.948, spread: 6%}
  rows_per_sm: {value: 15.5, spread: 20%}
  row_cycles: {value: 1397, spread: 20%}
layernorm:
  streaming: {value: 0.924, spread: 6%}
  rows_per_sm: {value: 31.3, spread: 20%}
  row_cycles: {value: 732, spread: 20%}
