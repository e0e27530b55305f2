# Written by hetcast-fit-catalogue.
format: 1
sm:
  line_cycles: {value: 1.16, spread: 20%}
memory:
  efficiency: {value: 0.761, spread: 6%}
  read_efficiency: {value: 0.791, spread: 6%}
power:
  vector_energy: {value: 24.8, spread: 20%}
  tensor_energy: {value: 1.09, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.837, spread: 6%}
    tile_cost: {value: 0.203, spread: 20%}
    startup: {value: 8.83, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.989, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.878, spread: 6%}
      f16: {value: 0.83, spread: 6%}
    tile_cost: {value: 0.237, spread: 20%}
    startup: {value: 97.6, spread: 20%}
  batched_tile: {value: 74.3, spread: 20%}
  wave_rounding: {value: 0.4, spread: 20%}
  streaming: {value: 0.88, spread: 6%}
conv:
  implicit: {value: 0.743, spread: 6%}
  fused_winograd: {value: 0.568, spread: 6%}
  winograd: {value: 0.72, spread: 6%}
  transforms: {value: 0.917, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.965, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.822, spread: 6%}
  row_bytes: {value: 33.3, spread: 20%}
  gather_bytes: {value: 19.9, spread: 20%}
  long_row: {value: 175 ns, spread: 20%}
  wide_rows: {value: 55.3, spread: 20%}
softmax:
  streaming: {value: 0.982, spread: 6%}
  rows_per_sm: {value: 11.2, spread: 20%}
  row_cycles: {value: 1659, spread: 20%}
layernorm:
  streaming: {value: 0.909, spread: 6%}
  rows_per_sm: {value: 32, spread: 20%}
  row_cycles: {value: 249, spread: 20%}
