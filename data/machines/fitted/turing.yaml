# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.812, spread: 6%}
  read_efficiency: {value: 0.892, spread: 6%}
power:
  vector_energy: {value: 18.7, spread: 20%}
  tensor_energy: {value: 2.36, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.875, spread: 6%}
    tile_cost: {value: 0.182, spread: 20%}
    startup: {value: 8.78, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.858, spread: 6%}
      f16: {value: 0.832, spread: 6%}
    tile_cost: {value: 0.236, spread: 20%}
    startup: {value: 106, spread: 20%}
  batched_tile: {value: 56.8, spread: 20%}
  wave_rounding: {value: 0.358, spread: 20%}
  streaming: {value: 0.867, spread: 6%}
conv:
  implicit: {value: 0.759, spread: 6%}
  fused_winograd: {value: 0.575, spread: 6%}
  winograd: {value: 0.759, spread: 6%}
  transforms: {value: 1.2, spread: 20%}
fft:
  compute: {value: 0.459, spread: 20%}
  streaming: {value: 0.943, spread: 6%}
  strided: {value: 0.0851, spread: 20%}
  crowding: {value: 2.33, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.831, spread: 6%}
  row_bytes: {value: 37.4, spread: 20%}
  gather_bytes: {value: 17.8, spread: 20%}
  long_row: {value: 11 ns, spread: 20%}
  wide_rows: {value: 69.5, spread: 20%}
softmax:
  streaming: {value: 0.98, spread: 6%}
  rows_per_sm: {value: 8.97, spread: 20%}
  row_cycles: {value: 1222, spread: 20%}
layernorm:
  streaming: {value: 0.968, spread: 6%}
  rows_per_sm: {value: 32.8, spread: 20%}
  row_cycles: {value: 561, spread: 20%}
