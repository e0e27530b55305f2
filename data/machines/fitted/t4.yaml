# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.766, spread: 6%}
  read_efficiency: {value: 0.866, spread: 6%}
power:
  vector_energy: {value: 19.7, spread: 20%}
  tensor_energy: {value: 2.36, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.86, spread: 6%}
    tile_cost: {value: 0.178, spread: 20%}
    startup: {value: 8.78, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.858, spread: 6%}
      f16: {value: 0.833, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 104, spread: 20%}
  batched_tile: {value: 54.4, spread: 20%}
  wave_rounding: {value: 0.362, spread: 20%}
  streaming: {value: 0.87, spread: 6%}
conv:
  implicit: {value: 0.768, spread: 6%}
  fused_winograd: {value: 0.572, spread: 6%}
  winograd: {value: 0.78, spread: 6%}
  transforms: {value: 1.27, spread: 20%}
fft:
  compute: {value: 0.458, spread: 20%}
  streaming: {value: 0.929, spread: 6%}
  strided: {value: 0.0858, spread: 20%}
  crowding: {value: 2.45, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.832, spread: 6%}
  row_bytes: {value: 37.5, spread: 20%}
  gather_bytes: {value: 17.9, spread: 20%}
  long_row: {value: 11 ns, spread: 20%}
  wide_rows: {value: 69.3, spread: 20%}
softmax:
  streaming: {value: 1.02, spread: 6%}
  rows_per_sm: {value: 7.82, spread: 20%}
  row_cycles: {value: 1143, spread: 20%}
layernorm:
  streaming: {value: 0.975, spread: 6%}
  rows_per_sm: {value: 30.3, spread: 20%}
  row_cycles: {value: 222, spread: 20%}
