# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.914, spread: 6%}
  read_efficiency: {value: 0.913, spread: 6%}
power:
  vector_energy: {value: 17, spread: 20%}
  tensor_energy: {value: 2.34, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.877, spread: 6%}
      f32: {value: 0.948, spread: 6%}
    tile_cost: {value: 0.174, spread: 20%}
    startup: {value: 8.64, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.03, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.854, spread: 6%}
      f16: {value: 0.832, spread: 6%}
    tile_cost: {value: 0.225, spread: 20%}
    startup: {value: 105, spread: 20%}
  batched_tile: {value: 63.3, spread: 20%}
  wave_rounding: {value: 0.403, spread: 20%}
  streaming: {value: 0.89, spread: 6%}
conv:
  implicit: {value: 0.751, spread: 6%}
  fused_winograd: {value: 0.403, spread: 6%}
  winograd: {value: 0.735, spread: 6%}
  transforms: {value: 0.94, spread: 20%}
  setup: {value: 98.6 us, spread: 20%}
fft:
  compute: {value: 0.467, spread: 20%}
  streaming: {value: 0.966, spread: 6%}
  strided: {value: 0.0839, spread: 20%}
  crowding: {value: 2.14, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.841, spread: 6%}
  row_bytes: {value: 30.7, spread: 20%}
  gather_bytes: {value: 2.46, spread: 20%}
  long_row: {value: 13.5 ns, spread: 20%}
  wide_rows: {value: 78.9, spread: 20%}
softmax:
  streaming: {value: 0.906, spread: 6%}
  rows_per_sm: {value: 10.7, spread: 20%}
  row_cycles: {value: 1274, spread: 20%}
layernorm:
  streaming: {value: 0.946, spread: 6%}
  rows_per_sm: {value: 41, spread: 20%}
  row_cycles: {value: 573, spread: 20%}
