# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.891, spread: 6%}
  read_efficiency: {value: 0.962, spread: 6%}
power:
  vector_energy: {value: 16.4, spread: 20%}
  tensor_energy: {value: 2.36, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.918, spread: 6%}
    tile_cost: {value: 0.188, spread: 20%}
    startup: {value: 9.04, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.858, spread: 6%}
      f16: {value: 0.833, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 104, spread: 20%}
  batched_tile: {value: 61.8, spread: 20%}
  wave_rounding: {value: 0.357, spread: 20%}
  streaming: {value: 0.868, spread: 6%}
conv:
  implicit: {value: 0.755, spread: 6%}
  fused_winograd: {value: 0.569, spread: 6%}
  winograd: {value: 0.703, spread: 6%}
  transforms: {value: 1, spread: 20%}
fft:
  compute: {value: 0.457, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0839, spread: 20%}
  crowding: {value: 2.14, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.883, spread: 6%}
  row_bytes: {value: 36.6, spread: 20%}
  gather_bytes: {value: 17.7, spread: 20%}
  long_row: {value: 7.42 ns, spread: 20%}
  wide_rows: {value: 73.4, spread: 20%}
softmax:
  streaming: {value: 0.95, spread: 6%}
  rows_per_sm: {value: 9.84, spread: 20%}
  row_cycles: {value: 1089, spread: 20%}
layernorm:
  streaming: {value: 0.947, spread: 6%}
  rows_per_sm: {value: 36.3, spread: 20%}
  row_cycles: {value: 225, spread: 20%}
