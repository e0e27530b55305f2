# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.916, spread: 6%}
power:
  vector_energy: {value: 16.1, spread: 20%}
  tensor_energy: {value: 2.36, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.937, spread: 6%}
    tile_cost: {value: 0.187, spread: 20%}
    startup: {value: 9.08, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.858, spread: 6%}
      f16: {value: 0.833, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 104, spread: 20%}
  batched_tile: {value: 61.5, spread: 20%}
  wave_rounding: {value: 0.36, spread: 20%}
  streaming: {value: 0.867, spread: 6%}
conv:
  implicit: {value: 0.755, spread: 6%}
  fused_winograd: {value: 0.568, spread: 6%}
  winograd: {value: 0.69, spread: 6%}
  transforms: {value: 0.991, spread: 20%}
fft:
  compute: {value: 0.457, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0839, spread: 20%}
  crowding: {value: 2.14, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.864, spread: 6%}
  row_bytes: {value: 36.6, spread: 20%}
  gather_bytes: {value: 17.8, spread: 20%}
  long_row: {value: 13.2 ns, spread: 20%}
  wide_rows: {value: 72.8, spread: 20%}
softmax:
  streaming: {value: 0.929, spread: 6%}
  rows_per_sm: {value: 10, spread: 20%}
  row_cycles: {value: 1047, spread: 20%}
layernorm:
  streaming: {value: 0.945, spread: 6%}
  rows_per_sm: {value: 38.6, spread: 20%}
  row_cycles: {value: 226, spread: 20%}
