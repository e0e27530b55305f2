# Written by hetcast-fit-catalogue.
format: 1
sm:
  line_cycles: {value: 1.25, spread: 20%}
memory:
  efficiency: {value: 0.753, spread: 6%}
  read_efficiency: {value: 0.779, spread: 6%}
power:
  vector_energy: {value: 20, spread: 20%}
  tensor_energy: {value: 1.08, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.846, spread: 6%}
    tile_cost: {value: 0.201, spread: 20%}
    startup: {value: 9.06, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.986, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.877, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 100, spread: 20%}
  batched_tile: {value: 70.7, spread: 20%}
  wave_rounding: {value: 0.377, spread: 20%}
  streaming: {value: 0.875, spread: 6%}
conv:
  implicit: {value: 0.744, spread: 6%}
  fused_winograd: {value: 0.573, spread: 6%}
  winograd: {value: 0.726, spread: 6%}
  transforms: {value: 0.942, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.811, spread: 6%}
  row_bytes: {value: 34.8, spread: 20%}
  gather_bytes: {value: 19.5, spread: 20%}
  long_row: {value: 176 ns, spread: 20%}
  wide_rows: {value: 57.5, spread: 20%}
softmax:
  streaming: {value: 0.947, spread: 6%}
  rows_per_sm: {value: 15.6, spread: 20%}
  row_cycles: {value: 1342, spread: 20%}
layernorm:
  streaming: {value: 0.924, spread: 6%}
  rows_per_sm: {value: 31.2, spread: 20%}
  row_cycles: {value: 704, spread: 20%}
