# Written by hetcast-fit-catalogue.
format: 1
sm:
  line_cycles: {value: 1.43, spread: 20%}
memory:
  efficiency: {value: 0.803, spread: 6%}
  read_efficiency: {value: 0.791, spread: 6%}
power:
  vector_energy: {value: 33.3, spread: 20%}
  tensor_energy: {value: 1.09, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.845, spread: 6%}
    tile_cost: {value: 0.2, spread: 20%}
    startup: {value: 9.1, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.989, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.878, spread: 6%}
      f16: {value: 0.83, spread: 6%}
    tile_cost: {value: 0.237, spread: 20%}
    startup: {value: 97.6, spread: 20%}
  batched_tile: {value: 71, spread: 20%}
  wave_rounding: {value: 0.387, spread: 20%}
  streaming: {value: 0.878, spread: 6%}
conv:
  implicit: {value: 0.747, spread: 6%}
  fused_winograd: {value: 0.569, spread: 6%}
  winograd: {value: 0.726, spread: 6%}
  transforms: {value: 0.934, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.965, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.816, spread: 6%}
  row_bytes: {value: 34.7, spread: 20%}
  gather_bytes: {value: 19.6, spread: 20%}
  long_row: {value: 176 ns, spread: 20%}
  wide_rows: {value: 57.4, spread: 20%}
softmax:
  streaming: {value: 0.982, spread: 6%}
  rows_per_sm: {value: 10.7, spread: 20%}
  row_cycles: {value: 1675, spread: 20%}
layernorm:
  streaming: {value: 0.922, spread: 6%}
  rows_per_sm: {value: 30.8, spread: 20%}
  row_cycles: {value: 245, spread: 20%}
