# Written by hetcast-fit-catalogue.
format: 1
sm:
  line_cycles: {value: 1.25, spread: 20%}
memory:
  efficiency: {value: 0.766, spread: 6%}
  read_efficiency: {value: 0.807, spread: 6%}
power:
  vector_energy: {value: 25, spread: 20%}
  tensor_energy: {value: 1.08, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.832, spread: 6%}
    tile_cost: {value: 0.205, spread: 20%}
    startup: {value: 8.64, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.986, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.877, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 100, spread: 20%}
  batched_tile: {value: 75.9, spread: 20%}
  wave_rounding: {value: 0.397, spread: 20%}
  streaming: {value: 0.878, spread: 6%}
conv:
  implicit: {value: 0.739, spread: 6%}
  fused_winograd: {value: 0.57, spread: 6%}
  winograd: {value: 0.717, spread: 6%}
  transforms: {value: 0.913, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.818, spread: 6%}
  row_bytes: {value: 32.8, spread: 20%}
  gather_bytes: {value: 20, spread: 20%}
  long_row: {value: 168 ns, spread: 20%}
  wide_rows: {value: 54.2, spread: 20%}
softmax:
  streaming: {value: 0.986, spread: 6%}
  rows_per_sm: {value: 17.1, spread: 20%}
  row_cycles: {value: 1455, spread: 20%}
layernorm:
  streaming: {value: 0.899, spread: 6%}
  rows_per_sm: {value: 32.5, spread: 20%}
  row_cycles: {value: 820, spread: 20%}
