# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.884, spread: 6%}
  read_efficiency: {value: 0.922, spread: 6%}
power:
  vector_energy: {value: 17.1, spread: 20%}
  tensor_energy: {value: 2.34, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.883, spread: 6%}
      f32: {value: 0.935, spread: 6%}
    tile_cost: {value: 0.172, spread: 20%}
    startup: {value: 8.58, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.03, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.854, spread: 6%}
      f16: {value: 0.832, spread: 6%}
    tile_cost: {value: 0.225, spread: 20%}
    startup: {value: 105, spread: 20%}
  batched_tile: {value: 64.1, spread: 20%}
  wave_rounding: {value: 0.398, spread: 20%}
  streaming: {value: 0.892, spread: 6%}
conv:
  implicit: {value: 0.754, spread: 6%}
  fused_winograd: {value: 0.408, spread: 6%}
  winograd: {value: 0.747, spread: 6%}
  transforms: {value: 0.957, spread: 20%}
  setup: {value: 96.5 us, spread: 20%}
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
  streaming: {value: 0.921, spread: 6%}
  rows_per_sm: {value: 10.6, spread: 20%}
  row_cycles: {value: 1267, spread: 20%}
layernorm:
  streaming: {value: 0.949, spread: 6%}
  rows_per_sm: {value: 38.7, spread: 20%}
  row_cycles: {value: 577, spread: 20%}
