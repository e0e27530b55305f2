# Written by hetcast-fit-catalogue.
format: 1
sm:
  line_cycles: {value: 1.16, spread: 20%}
memory:
  efficiency: {value: 0.764, spread: 6%}
  read_efficiency: {value: 0.792, spread: 6%}
power:
  vector_energy: {value: 25, spread: 20%}
  tensor_energy: {value: 1.09, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.831, spread: 6%}
    tile_cost: {value: 0.204, spread: 20%}
    startup: {value: 8.68, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.989, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.878, spread: 6%}
      f16: {value: 0.83, spread: 6%}
    tile_cost: {value: 0.237, spread: 20%}
    startup: {value: 97.6, spread: 20%}
  batched_tile: {value: 76.2, spread: 20%}
  wave_rounding: {value: 0.408, spread: 20%}
  streaming: {value: 0.881, spread: 6%}
conv:
  implicit: {value: 0.741, spread: 6%}
  fused_winograd: {value: 0.567, spread: 6%}
  winograd: {value: 0.717, spread: 6%}
  transforms: {value: 0.908, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.965, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.827, spread: 6%}
  row_bytes: {value: 32.6, spread: 20%}
  gather_bytes: {value: 20, spread: 20%}
  long_row: {value: 168 ns, spread: 20%}
  wide_rows: {value: 54.1, spread: 20%}
softmax:
  streaming: {value: 0.983, spread: 6%}
  rows_per_sm: {value: 11.5, spread: 20%}
  row_cycles: {value: 1650, spread: 20%}
layernorm:
  rows_per_sm: {value: 32.6, spread: 20%}
  row_cycles: {value: 252, spread: 20%}
