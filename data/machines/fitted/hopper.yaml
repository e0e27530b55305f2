# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.862, spread: 6%}
  read_efficiency: {value: 0.921, spread: 6%}
power:
  vector_energy: {value: 9.48, spread: 20%}
  tensor_energy: {value: 0.807, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.743, spread: 6%}
    tile_cost: {value: 0.202, spread: 20%}
    startup: {value: 9.58, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.964, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.87, spread: 6%}
      f16: {value: 0.84, spread: 6%}
    tile_cost: {value: 0.219, spread: 20%}
    startup: {value: 95.2, spread: 20%}
  batched_tile: {value: 66.1, spread: 20%}
  wave_rounding: {value: 0.348, spread: 20%}
  streaming: {value: 0.888, spread: 6%}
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
  streaming: {value: 0.808, spread: 6%}
  row_bytes: {value: 37, spread: 20%}
  gather_bytes: {value: 19.1, spread: 20%}
  long_row: {value: 9.44 ns, spread: 20%}
  wide_rows: {value: 61, spread: 20%}
softmax:
  streaming: {value: 0.981, spread: 6%}
  rows_per_sm: {value: 9.93, spread: 20%}
  row_cycles: {value: 1701, spread: 20%}
layernorm:
  streaming: {value: 0.941, spread: 6%}
  rows_per_sm: {value: 29.1, spread: 20%}
  row_cycles: {value: 238, spread: 20%}
