# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.802, spread: 6%}
  read_efficiency: {value: 0.877, spread: 6%}
power:
  vector_energy: {value: 8.78, spread: 20%}
  tensor_energy: {value: 1.09, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.857, spread: 6%}
    tile_cost: {value: 0.197, spread: 20%}
    startup: {value: 9.55, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.989, spread: 6%}
      f32: {value: 0.725, spread: 6%}
      tf32: {value: 0.878, spread: 6%}
      f16: {value: 0.83, spread: 6%}
    tile_cost: {value: 0.237, spread: 20%}
    startup: {value: 101, spread: 20%}
  batched_tile: {value: 65.6, spread: 20%}
  wave_rounding: {value: 0.36, spread: 20%}
  streaming: {value: 0.877, spread: 6%}
conv:
  implicit: {value: 0.751, spread: 6%}
  fused_winograd: {value: 0.572, spread: 6%}
  winograd: {value: 0.733, spread: 6%}
  transforms: {value: 0.96, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.965, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.805, spread: 6%}
  row_bytes: {value: 37.7, spread: 20%}
  gather_bytes: {value: 20, spread: 20%}
  long_row: {value: 119 ns, spread: 20%}
  wide_rows: {value: 58.1, spread: 20%}
softmax:
  streaming: {value: 0.993, spread: 6%}
  rows_per_sm: {value: 10.2, spread: 20%}
  row_cycles: {value: 2870, spread: 20%}
layernorm:
  streaming: {value: 0.959, spread: 6%}
  rows_per_sm: {value: 27.4, spread: 20%}
  row_cycles: {value: 238, spread: 20%}
