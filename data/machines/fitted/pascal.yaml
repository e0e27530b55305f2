# Written by hetcast-fit-catalogue.
format: 1
sm:
  line_cycles: {value: 1.25, spread: 20%}
memory:
  efficiency: {value: 0.76, spread: 6%}
  read_efficiency: {value: 0.807, spread: 6%}
power:
  vector_energy: {value: 24.8, spread: 20%}
  tensor_energy: {value: 1.08, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.837, spread: 6%}
    tile_cost: {value: 0.204, spread: 20%}
    startup: {value: 8.79, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.986, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.877, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 100, spread: 20%}
  batched_tile: {value: 74, spread: 20%}
  wave_rounding: {value: 0.389, spread: 20%}
  streaming: {value: 0.877, spread: 6%}
conv:
  implicit: {value: 0.741, spread: 6%}
  fused_winograd: {value: 0.571, spread: 6%}
  winograd: {value: 0.721, spread: 6%}
  transforms: {value: 0.923, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.815, spread: 6%}
  row_bytes: {value: 33.5, spread: 20%}
  gather_bytes: {value: 19.8, spread: 20%}
  long_row: {value: 175 ns, spread: 20%}
  wide_rows: {value: 55.4, spread: 20%}
softmax:
  streaming: {value: 0.97, spread: 6%}
  rows_per_sm: {value: 16.5, spread: 20%}
  row_cycles: {value: 1413, spread: 20%}
layernorm:
  streaming: {value: 0.909, spread: 6%}
  rows_per_sm: {value: 32, spread: 20%}
  row_cycles: {value: 777, spread: 20%}
