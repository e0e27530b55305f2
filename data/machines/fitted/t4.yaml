# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.767, spread: 6%}
  read_efficiency: {value: 0.866, spread: 6%}
power:
  vector_energy: {value: 19.6, spread: 20%}
  tensor_energy: {value: 2.36, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.86, spread: 6%}
    tile_cost: {value: 0.177, spread: 20%}
    startup: {value: 8.72, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.858, spread: 6%}
      f16: {value: 0.832, spread: 6%}
    tile_cost: {value: 0.236, spread: 20%}
    startup: {value: 106, spread: 20%}
  batched_tile: {value: 54.1, spread: 20%}
  wave_rounding: {value: 0.36, spread: 20%}
  streaming: {value: 0.868, spread: 6%}
conv:
  implicit: {value: 0.764, spread: 6%}
  fused_winograd: {value: 0.576, spread: 6%}
  winograd: {value: 0.785, spread: 6%}
  transforms: {value: 1.3, spread: 20%}
fft:
  compute: {value: 0.459, spread: 20%}
  streaming: {value: 0.928, spread: 6%}
  strided: {value: 0.0858, spread: 20%}
  crowding: {value: 2.45, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.831, spread: 6%}
  row_bytes: {value: 37.4, spread: 20%}
  gather_bytes: {value: 17.8, spread: 20%}
  long_row: {value: 11 ns, spread: 20%}
  wide_rows: {value: 69.5, spread: 20%}
softmax:
  streaming: {value: 1.01, spread: 6%}
  rows_per_sm: {value: 8.16, spread: 20%}
  row_cycles: {value: 1216, spread: 20%}
layernorm:
  streaming: {value: 0.978, spread: 6%}
  rows_per_sm: {value: 31.9, spread: 20%}
  row_cycles: {value: 561, spread: 20%}
