# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.859, spread: 6%}
  read_efficiency: {value: 0.922, spread: 6%}
power:
  vector_energy: {value: 9.68, spread: 20%}
  tensor_energy: {value: 0.589, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.865, spread: 6%}
    tile_cost: {value: 0.197, spread: 20%}
    startup: {value: 9.56, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.995, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.854, spread: 6%}
      f16: {value: 0.853, spread: 6%}
    tile_cost: {value: 0.214, spread: 20%}
    startup: {value: 99.6, spread: 20%}
  batched_tile: {value: 65.9, spread: 20%}
  wave_rounding: {value: 0.332, spread: 20%}
  streaming: {value: 0.881, spread: 6%}
conv:
  implicit: {value: 0.749, spread: 6%}
  fused_winograd: {value: 0.575, spread: 6%}
  winograd: {value: 0.734, spread: 6%}
  transforms: {value: 0.972, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.806, spread: 6%}
  row_bytes: {value: 36.9, spread: 20%}
  gather_bytes: {value: 19.1, spread: 20%}
  long_row: {value: 9.44 ns, spread: 20%}
  wide_rows: {value: 61.1, spread: 20%}
softmax:
  streaming: {value: 0.917, spread: 6%}
  rows_per_sm: {value: 14.2, spread: 20%}
  row_cycles: {value: 1239, spread: 20%}
layernorm:
  streaming: {value: 0.945, spread: 6%}
  rows_per_sm: {value: 29.9, spread: 20%}
  row_cycles: {value: 604, spread: 20%}
